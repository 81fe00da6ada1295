// GCC's alignment of members on 32-bit x86.
#pragma once

#include "abi/model/record.h"

namespace tenon::abi {

/// The alignment that a member of `type` asks for in `holder`, before attributes and packing. On
/// other targets it is that of the type.
///
/// GCC aligns to 4 whatever it takes for a `long long` or a `double`, even a struct or a vector,
/// unless it is atomic or an attribute has aligned it. Under `ms_struct` it aligns all those to 8.
uint64_t alignmentAsMember(const Target &target, const Record &holder, const Type &type);

} // namespace tenon::abi
