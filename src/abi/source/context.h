// The owner of a foreign front end's declarations, and of the model that they are lowered into.
#pragma once

#include "abi/model/model.h"
#include "abi/source/declarations.h"

#include <deque>

namespace tenon::abi {

class Context {
public:
  explicit Context(const Target &target) : model(target) {}

  /// Notes a failure for `tenon_error`. The result suits a function that returns a pointer.
  std::nullptr_t fail(std::string message) {
    error = std::move(message);
    return nullptr;
  }
  /// The value, or null after noting the failure.
  template <typename Value> Value *take(const Result<Value *> &result) {
    return result ? *result : fail(result.error().message);
  }

  /// Keeps `value` at one address for as long as the context lives.
  template <typename Value> Value &keep(Value value) {
    return model.cache<std::deque<Value>>().emplace_back(std::move(value));
  }

  Model model;
  /// Empty until something fails.
  std::string error;
};

/// Such as "geometry::Shape", for messages. Template arguments are shown as "<...>".
std::string spellingOf(const Name &name);

} // namespace tenon::abi
