// The verdict on two sides, which must not depend on anything that was guessed.
#pragma once

#include "compare/comparison.h"
#include "compare/suppressions.h"
#include "tool/abi/sides.h"

namespace tenon::tool {

/// Returns nothing after an error, which is printed.
std::optional<compare::Comparison> judge(const AbiRequest &request, const Side &old,
                                         const Side &current, compare::Suppressions &suppressions);

} // namespace tenon::tool
