// The homogeneous aggregates of __vectorcall.
#pragma once

#include "abi/callconv/conventions.h"

namespace tenon::abi {

/// The members of `type`, if it consists of one to four floats or SIMD vectors of one size with no
/// padding. Otherwise nothing. A lone float or vector is its own member.
std::vector<Piece> homogeneousMembersOf(const Type &type);

} // namespace tenon::abi
