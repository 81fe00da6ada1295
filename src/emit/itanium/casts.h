// Itanium `dynamic_cast` and `typeid`.
#pragma once

#include "emit/core/runtime_types.h"
#include "emit/itanium/symbols.h"

namespace tenon::emit::itanium {

std::unique_ptr<RuntimeTypes> createRuntimeTypes(ModuleBuilder &module, Symbols &symbols);

} // namespace tenon::emit::itanium
