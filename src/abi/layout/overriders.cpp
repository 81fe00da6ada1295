// Which method answers a virtual call in a given complete object.
#include "abi/layout/overriders.h"

#include <algorithm>
#include <unordered_set>

namespace tenon::abi {

std::vector<const Method *> allOverriddenBy(const Method &method) {
  std::vector<const Method *> found;
  std::unordered_set<const Method *> seen;
  auto addDirect = [&](const Method &from) {
    for (const Method *overridden : from.overrides)
      if (seen.insert(overridden).second)
        found.push_back(overridden);
  };
  addDirect(method);
  for (size_t next = 0; next < found.size(); ++next)
    addDirect(*found[next]);
  return found;
}

const Method *Overriders::findIn(const Record &record, const Method &method) {
  if (record.methods.empty())
    return nullptr;
  auto [entry, isNew] = byClass_.try_emplace(&record);
  Overrides &overrides = entry->second;
  if (isNew)
    for (const Method &own : record.methods)
      for (const Method *overridden : allOverriddenBy(own))
        overrides.emplace(overridden, &own);
  auto found = overrides.find(&method);
  return found == overrides.end() ? nullptr : found->second;
}

const Method *findOverridden(const Method &method, const Record &base) {
  if (method.overrides.empty() || base.methods.empty())
    return nullptr;
  for (const Method *overridden : allOverriddenBy(method))
    if (overridden->parent == &base)
      return overridden;
  return nullptr;
}

Overrider Overriders::findFinal(const SubobjectGraph &graph, const SubobjectNode &node,
                                const Method &method) {
  // Any class that has the virtual base outranks those within it.
  std::vector<Overrider> outside;
  if (const Record *shared = node.virtualBase())
    for (const SubobjectNode &user : graph.nodes())
      if (const Method *own = findIn(*user.record, method))
        if (user.record->layout.findVirtualBase(*shared))
          outside.push_back({own, &user});
  if (!outside.empty()) {
    Overrider best = outside.front();
    for (const Overrider &other : outside)
      if (other.node->contains(*best.node))
        best = other;
    best.isUnique = std::ranges::all_of(
        outside, [&](const Overrider &other) { return best.node->contains(*other.node); });
    return best;
  }

  Overrider best{&method, &node};
  for (const SubobjectNode *derived = node.parent; derived; derived = derived->parent)
    if (const Method *own = findIn(*derived->record, method))
      best = {own, derived};
  return best;
}

BaseRoute returnRoute(const Method &overrider, const Method &overridden) {
  if (!overrider.returnClass || !overridden.returnClass)
    return {};
  return findRoute(*overrider.returnClass, *overridden.returnClass).value_or(BaseRoute{});
}

} // namespace tenon::abi
