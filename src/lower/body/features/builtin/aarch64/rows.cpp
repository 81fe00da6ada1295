// The families of AArch64 builtins, each of which adds its rows to a table.
#include "lower/body/features/builtin/aarch64/rows.h"

namespace tenon::lower {

void addAArch64Builtins(BuiltinTable &table) {
  addAArch64AccessBuiltins(table);
  addAArch64ScalarBuiltins(table);
  addAArch64SystemBuiltins(table);
  addNeonBuiltins(table);
}

} // namespace tenon::lower
