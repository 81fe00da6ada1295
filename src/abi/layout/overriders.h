// Which method answers a virtual call in a given complete object.
#pragma once

#include "abi/layout/subobjects.h"
#include "abi/model/model.h"

#include <unordered_map>

namespace tenon::abi {

struct Overrider {
  const Method *method = nullptr;
  const SubobjectNode *node = nullptr;
  /// False if another overrider is just as final, which makes the class invalid.
  bool isUnique = true;
};

/// Remembers, for each class, which methods of its bases it overrides.
class Overriders {
public:
  /// The final overrider of `method`, which the class of `node` declares.
  Overrider findFinal(const SubobjectGraph &graph, const SubobjectNode &node, const Method &method);
  /// The method declared in `record` that overrides `method`, directly or not, or null.
  const Method *findIn(const Record &record, const Method &method);

  /// For a record whose description was refused, and may change.
  void forget(const Record &record) { byClass_.erase(&record); }

private:
  using Overrides = std::unordered_map<const Method *, const Method *>;
  std::unordered_map<const Record *, Overrides> byClass_;
};

/// Every method that `method` overrides, directly or not, each once.
std::vector<const Method *> allOverriddenBy(const Method &method);

/// The method declared in `base` that `method` overrides, directly or not, or null.
const Method *findOverridden(const Method &method, const Record &base);

/// How the result of `overrider` becomes that of `overridden`.
BaseRoute returnRoute(const Method &overrider, const Method &overridden);

} // namespace tenon::abi
