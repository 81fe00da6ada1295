// Changes to the database. Each is one transaction.
#pragma once

#include "xref/store/records.h"

#include "llvm/Support/Error.h"

namespace tenon::xref {

/// Replaces what was recorded for the unit's source file. Makes the database if need be.
llvm::Error storeUnit(llvm::StringRef database, UnitRecords &unit);

/// Removes the units whose source file is gone. Makes the database if need be.
llvm::Error forgetDeletedUnits(llvm::StringRef database);

} // namespace tenon::xref
