// A struct as the scalars of its type in LLVM, which is how Clang passes it under __regcall.
#pragma once

#include "abi/callconv/conventions.h"

namespace tenon::abi {

/// One piece for each scalar, and one for each byte of padding that the scalars' own alignments do
/// not explain. They are in the order of their offsets, and have no locations.
std::vector<Piece> memberPiecesOf(const Type &type);

} // namespace tenon::abi
