// Which calling conventions a function type may have.
#pragma once

#include "abi/source/context.h"

namespace tenon::abi {

/// Refuses what the target lacks, and what contradicts itself. A convention that compilers accept
/// and ignore is taken out of `traits`.
[[nodiscard]] MaybeError settleConvention(const Target &target, FunctionTraits &traits);

/// Adds to `roles`, which are those of `function`, if Swift lets its parameter `index` have `role`.
[[nodiscard]] MaybeError giveSwiftRole(const SourceType &function, size_t index, SwiftRole role,
                                       SwiftParameters &roles);

} // namespace tenon::abi
