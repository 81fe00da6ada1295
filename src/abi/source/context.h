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
    if (!isBroken_)
      error = std::move(message);
    return nullptr;
  }
  /// After a failure that leaves nothing in the context to be trusted. The report stays its error.
  void markBroken(std::string report) {
    fail(std::move(report));
    isBroken_ = true;
  }
  bool isBroken() const { return isBroken_; }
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

  /// What exists already, by the bytes of what tells it apart.
  template <typename Value> using Index = std::unordered_map<std::string, Value>;
  Index<Name> names;
  Index<TemplateArgument> arguments;
  Index<SourceType> types;
  Index<uint64_t> methodSignatures;
  Index<Function> functions;
  Index<Variable> variables;
  std::unordered_map<const Name *, Class> classes;

private:
  bool isBroken_ = false;
};

/// Builds the key of a Context::Index.
class Key {
public:
  template <typename... Parts> explicit Key(const Parts &...parts) { (add(parts), ...); }
  std::string bytes;

private:
  template <typename Part> void add(const Part &part) {
    static_assert(std::has_unique_object_representations_v<Part>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer stands for what it points to.
    bytes.append(reinterpret_cast<const char *>(&part), sizeof(Part));
  }
  template <typename Element> void add(const std::vector<Element> &elements) {
    add(elements.size());
    for (const Element &element : elements)
      add(element);
  }
  void add(const std::string &text) {
    add(text.size());
    bytes += text;
  }
};

/// Such as "geometry::Shape", for messages. Template arguments are shown as "<...>".
std::string spellingOf(const Name &name);

} // namespace tenon::abi
