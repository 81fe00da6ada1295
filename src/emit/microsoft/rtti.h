// Microsoft RTTI: type descriptors, class hierarchies and complete object locators.
#pragma once

#include "emit/microsoft/symbols.h"

namespace tenon::emit::microsoft {

// Every unit that refers to one of these defines it, so each is defined on first use.

/// The `std::type_info` of any type.
llvm::Constant *typeDescriptor(ModuleBuilder &module, Symbols &symbols, TypeHandle type);
/// What stands before the first slot of a vftable. It leads from that vfptr to the whole object.
llvm::Constant *completeObjectLocator(ModuleBuilder &module, Symbols &symbols,
                                      const abi::Record &record, const abi::TablePointer &vfptr);

} // namespace tenon::emit::microsoft
