// The System V x86-64 classification of a value, eight bytes at a time.
#pragma once

#include "abi/callconv/conventions.h"

namespace tenon::abi {

/// The pieces in which `type` would travel, each with the kind of its location but no index.
/// Nothing if its class is MEMORY. No vector register is wider than `vectorSize` bytes.
std::optional<std::vector<Piece>> classifyEightbytes(const Target &target, const Type &type,
                                                     uint64_t vectorSize);

} // namespace tenon::abi
