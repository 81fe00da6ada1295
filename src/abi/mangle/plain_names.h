// What the two manglers have in common.
#pragma once

#include "abi/source/declarations.h"

namespace tenon::abi {

/// Whether the function goes by its C name: it is extern "C", or a program's entry point.
bool hasPlainSymbol(const Function &function);
/// Whether its convention adds the size of the parameters to such a symbol.
bool hasSizeSuffix(const Function &function);
/// What precedes the name of a __regcall function. It is empty for any other.
std::string_view prefixOfName(const Function &function);
/// What follows any symbol of a __vectorcall function on Linux: the size of its arguments, which
/// LLVM counts as they are presented to it. It is empty for any other.
std::string suffixOnLinux(const Function &function, Variant variant);
std::string plainSymbolOf(const Function &function);

/// The type as `typeid` sees it, with no reference or qualifiers.
const SourceType &dynamicFormOf(const SourceType &type);

} // namespace tenon::abi
