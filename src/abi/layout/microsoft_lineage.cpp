// Chooses the line of classes that shapes a vftable.
#include "abi/layout/microsoft_lineage.h"

#include <algorithm>
#include <set>

namespace tenon::abi {
namespace {

/// Past this many ways the later ones are not weighed, since their number can grow exponentially.
constexpr size_t maxLineages = 1024;

void collectLineages(Lineage &walked, const SubobjectNode &goal, size_t limit,
                     std::vector<Lineage> &found) {
  if (walked.back() == &goal) {
    found.push_back(walked);
    return;
  }
  for (const SubobjectNode *base : walked.back()->bases) {
    if (found.size() == limit || !base->contains(goal))
      continue;
    walked.push_back(base);
    collectLineages(walked, goal, limit, found);
    walked.pop_back();
  }
}

bool isShortcutOf(const Lineage &shorter, const Lineage &longer) {
  return shorter.size() < longer.size() &&
         std::ranges::all_of(
             shorter,
             [&](const auto *node) { return std::ranges::find(longer, node) != longer.end(); });
}

/// The overriders of the introducer's methods that lie on `lineage`, convert their result, and are
/// final in the direct base that the lineage goes through.
std::set<const Method *> covariantOverridersOn(Overriders &overriders, const Lineage &lineage) {
  SubobjectGraph graph(*lineage[1]->record);
  const SubobjectNode *introducer = &graph.top();
  for (size_t step = 1; step + 1 < lineage.size(); ++step) {
    const auto &bases = lineage[step]->bases;
    introducer = introducer->bases[std::ranges::find(bases, lineage[step + 1]) - bases.begin()];
  }
  std::set<const Method *> found;
  for (const Method &method : introducer->record->methods) {
    const Method *overrider = overriders.findFinal(graph, *introducer, method).method;
    auto declaresIt = [&](const SubobjectNode *node) { return node->record == overrider->parent; };
    if (!returnRoute(*overrider, method).isEmpty() && std::ranges::any_of(lineage, declaresIt))
      found.insert(overrider);
  }
  return found;
}

bool hasCovariantOverride(const SubobjectNode &node) {
  return std::ranges::any_of(node.record->methods, [](const Method &method) {
    return std::ranges::any_of(method.overrides, [&](const Method *overridden) {
      return method.returnClass != overridden->returnClass;
    });
  });
}

} // namespace

ChosenLineage chooseLineage(Overriders &overriders, const SubobjectGraph &graph,
                            const SubobjectNode &introducer) {
  bool choiceMatters =
      introducer.virtualBase() && std::ranges::any_of(graph.nodes(), hasCovariantOverride);
  std::vector<Lineage> lineages;
  Lineage walked{&graph.top()};
  collectLineages(walked, introducer, choiceMatters ? maxLineages : 1, lineages);
  if (lineages.size() == 1)
    return {lineages.front()};

  ChosenLineage best;
  std::set<const Method *> bestMet;
  for (const Lineage &lineage : lineages) {
    if (std::ranges::any_of(lineages,
                            [&](const Lineage &other) { return isShortcutOf(lineage, other); }))
      continue;
    std::set<const Method *> met = covariantOverridersOn(overriders, lineage);
    if (!best.lineage.empty() && std::ranges::includes(bestMet, met))
      continue;
    if (!std::ranges::includes(met, bestMet)) {
      best.isAmbiguous = true;
      continue;
    }
    best.lineage = lineage;
    bestMet = std::move(met);
  }
  return best;
}

} // namespace tenon::abi
