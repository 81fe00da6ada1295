// Finds and names the vfptrs and vbptrs of a class.
#pragma once

#include "abi/layout/microsoft_tables.h"

namespace tenon::abi {

enum class TableKind : uint8_t { Vftable, Vbtable };

/// The class's own pointer first, then those of its bases in the order of declaration.
std::vector<TablePointer> tablePointersOf(Model &model, const Record &record, TableKind kind);

} // namespace tenon::abi
