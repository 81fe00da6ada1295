// The targets that Tenon knows, and the triples that name them.
#pragma once

#include "abi/model/target.h"

#include <optional>
#include <string>
#include <string_view>

namespace tenon::abi {

/// The vendor may be any, or absent. Nothing for a target that Tenon does not know.
std::optional<Target> targetNamed(std::string_view triple);

/// The usual name of a target that `targetNamed` gave.
std::string_view tripleOf(const Target &target);

/// Such as "a, b and c", for a message. MinGW is described, but not compiled for.
std::string listOfTargets(bool withMinGw);

} // namespace tenon::abi
