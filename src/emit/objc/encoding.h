// Objective-C's type encodings, for front ends that describe their types to libtenon-abi.
#pragma once

#include "abi/source/declarations.h"

#include <optional>
#include <string>

namespace tenon::emit::objc {

/// Each gives nothing for a type that Objective-C cannot express.
std::optional<std::string> encodingOf(const abi::DataMember &variable);
/// `function` takes the receiver and the selector first.
std::optional<std::string> methodEncodingOf(const abi::SourceType &function);

} // namespace tenon::emit::objc
