// The families of x86 builtins, each of which adds its rows to a table.
#pragma once

#include "lower/body/features/builtin/table/table.h"

namespace tenon::lower {

/// Adds every family that only x86 has.
void addX86Builtins(BuiltinTable &table);

void addX86CpuBuiltins(BuiltinTable &table);
void addX86CompareBuiltins(BuiltinTable &table);
void addX86ConversionBuiltins(BuiltinTable &table);
void addX86KeyLockerBuiltins(BuiltinTable &table);
void addX86MaskBuiltins(BuiltinTable &table);
void addX86MemoryBuiltins(BuiltinTable &table);
void addX86RealBuiltins(BuiltinTable &table);
void addX86ScalarBuiltins(BuiltinTable &table);
void addX86ShuffleBuiltins(BuiltinTable &table);
void addX86TileBuiltins(BuiltinTable &table);
void addX86VectorBuiltins(BuiltinTable &table);

} // namespace tenon::lower
