// How `emit` marks a callee that the optimiser must not know, and the back end may.
#pragma once

#include <string_view>

namespace tenon {

/// The metadata of a stack slot through which callees pass: see emit/core/faults/faults.h.
inline constexpr std::string_view hiddenCalleeNote = "hidden.callee";

} // namespace tenon
