// The operands of `tenon abi`, described for each target and in each language that they may be in.
#pragma once

#include "tool/abi/header_reader.h"

namespace tenon::tool {

/// One operand on one target.
struct Side {
  /// The description in this language, or null.
  const described::Description *in(bool isCxx) const;

  /// In the likelier language, with the other among its alternatives if both are valid. The
  /// likelier is C++ if the headers test for it, which shows that they are meant for both.
  described::Description description;
  /// Why the headers are not valid as C, and as C++, where that was tried.
  std::array<std::string, 2> refusals;
  /// Empty for a baseline.
  std::vector<FileRead> files;
};

/// For each target, the sides in the order of the request's sources. Returns nothing after errors,
/// which are printed.
std::optional<std::vector<std::vector<Side>>> readSides(const AbiRequest &request);

} // namespace tenon::tool
