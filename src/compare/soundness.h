// What a comparison assumes of a description that came from a file.
#pragma once

#include "compare/description.h"

namespace tenon::compare {

/// The first rule that it breaks, or nothing. Its indexes into the lists must be in range.
std::string unsoundnessOf(const described::Description &all);

} // namespace tenon::compare
