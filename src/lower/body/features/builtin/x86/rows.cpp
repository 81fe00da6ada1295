// The families of x86 builtins, each of which adds its rows to a table.
#include "lower/body/features/builtin/x86/rows.h"

namespace tenon::lower {

void addX86Builtins(BuiltinTable &table) {
  addX86CompareBuiltins(table);
  addX86ConversionBuiltins(table);
  addX86KeyLockerBuiltins(table);
  addX86MaskBuiltins(table);
  addX86MemoryBuiltins(table);
  addX86RealBuiltins(table);
  addX86ScalarBuiltins(table);
  addX86ShuffleBuiltins(table);
  addX86TileBuiltins(table);
  addX86VectorBuiltins(table);
}

} // namespace tenon::lower
