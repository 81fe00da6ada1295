// The homogeneous aggregates of __vectorcall and of AArch64.
#pragma once

#include "abi/callconv/conventions.h"

namespace tenon::abi {

/// Aapcs64 is GCC's reading of that standard.
enum class Homogeneity : uint8_t { VectorCall, Aapcs64, ClangAapcs64 };

/// The members of `type`, if it consists of one to four floats or SIMD vectors of one size with no
/// padding. Otherwise nothing. A lone float or vector is its own member.
std::vector<Piece> homogeneousMembersOf(const Type &type,
                                        Homogeneity rules = Homogeneity::VectorCall);

} // namespace tenon::abi
