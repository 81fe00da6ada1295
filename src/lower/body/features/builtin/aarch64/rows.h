// The families of AArch64 builtins, each of which adds its rows to a table.
#pragma once

#include "lower/body/features/builtin/table/table.h"

namespace tenon::lower {

/// Adds every family that only AArch64 has.
void addAArch64Builtins(BuiltinTable &table);

void addAArch64AccessBuiltins(BuiltinTable &table);
void addAArch64ScalarBuiltins(BuiltinTable &table);
void addAArch64SystemBuiltins(BuiltinTable &table);
void addNeonBuiltins(BuiltinTable &table);

} // namespace tenon::lower
