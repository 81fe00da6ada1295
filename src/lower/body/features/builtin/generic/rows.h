// The families of generic builtins, each of which adds its rows to a table.
#pragma once

#include "lower/body/features/builtin/table/table.h"

namespace tenon::lower {

void addArithmeticBuiltins(BuiltinTable &table);
void addBitBuiltins(BuiltinTable &table);
void addExtremeBuiltins(BuiltinTable &table);
void addFloatingBuiltins(BuiltinTable &table);
void addHintBuiltins(BuiltinTable &table);
void addLanguageBuiltins(BuiltinTable &table);
void addLogFormatBuiltins(BuiltinTable &table);
void addMathBuiltins(BuiltinTable &table);
void addMemoryBuiltins(BuiltinTable &table);
void addObjectSizeBuiltins(BuiltinTable &table);
void addStackBuiltins(BuiltinTable &table);
void addVectorBuiltins(BuiltinTable &table);

} // namespace tenon::lower
