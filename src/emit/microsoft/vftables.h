// Microsoft vftables and vbtables, and the hidden fields that constructors set.
#pragma once

#include "emit/core/virtual_tables.h"
#include "emit/microsoft/symbols.h"

namespace tenon::emit::microsoft {

std::unique_ptr<VirtualTables> createVirtualTables(ModuleBuilder &module, Symbols &symbols);

} // namespace tenon::emit::microsoft
