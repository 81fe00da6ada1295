// Microsoft `dynamic_cast` and `typeid`.
#pragma once

#include "emit/core/runtime_types.h"
#include "emit/microsoft/symbols.h"

namespace tenon::emit::microsoft {

std::unique_ptr<RuntimeTypes> createRuntimeTypes(ModuleBuilder &module, Symbols &symbols);

} // namespace tenon::emit::microsoft
