// The emitters of the unit's C++ ABI, set up with Clang's names and linkage.
#pragma once

#include "emit/core/class_symbols.h"
#include "emit/core/runtime_types.h"
#include "emit/core/virtual_tables.h"
#include "lower/unit.h"

#include "clang/AST/GlobalDecl.h"

namespace tenon::lower {

/// It is the `Symbols` of the unit's ABI.
emit::ClassSymbols &classSymbolsOf(Unit &unit);
emit::VirtualTables &virtualTablesOf(Unit &unit);
emit::RuntimeTypes &runtimeTypesOf(Unit &unit);

inline emit::TypeHandle handleOf(clang::QualType type) {
  return type.getCanonicalType().getAsOpaquePtr();
}

/// The method or destructor variant that a slot leads to.
clang::GlobalDecl targetOfSlot(Unit &unit, const emit::SlotFunction &slot);
/// The symbol in the slot: the thunk's, if there is one.
std::string nameOfSlot(Unit &unit, const emit::SlotFunction &slot);

} // namespace tenon::lower
