// Itanium vtables, construction vtables and VTTs.
#pragma once

#include "emit/core/runtime_types.h"
#include "emit/core/virtual_tables.h"
#include "emit/itanium/symbols.h"

namespace tenon::emit::itanium {

std::unique_ptr<VirtualTables> createVirtualTables(ModuleBuilder &module, Symbols &symbols,
                                                   RuntimeTypes &types);

} // namespace tenon::emit::itanium
