// Which unit defines the tables and RTTI of a class, and how copies are merged.
#pragma once

#include "emit/core/module/symbols.h"
#include "lower/context/unit.h"

namespace tenon::lower {

emit::SymbolTraits traitsOfItaniumTables(Unit &unit, const clang::CXXRecordDecl *record);
/// Whether the optimiser is shown a copy of tables that another unit defines.
bool copiesItaniumTables(Unit &unit, const clang::CXXRecordDecl *record);
emit::SymbolTraits traitsOfMicrosoftTables(const clang::CXXRecordDecl *record);

/// `type` is canonical.
emit::SymbolTraits traitsOfItaniumTypeInfo(Unit &unit, clang::QualType type);
emit::SymbolTraits traitsOfMicrosoftTypeInfo(clang::QualType type);

/// Sema's request that this unit define the tables of `record`.
void requireTables(Unit &unit, const clang::CXXRecordDecl *record);

} // namespace tenon::lower
