// Plans of Itanium virtual tables and VTTs, each made once.
#include "abi/layout/itanium_tables.h"

#include "abi/layout/itanium_group.h"
#include "abi/layout/itanium_offsets.h"

#include <unordered_set>

namespace tenon::abi {
namespace {

struct ItaniumPlans {
  std::unordered_map<const Record *, PlannedGroup> groups;
  std::unordered_map<const Record *, Vtt> vtts;
  std::unordered_map<const Record *, std::unordered_map<const Record *, int64_t>> vbasePositions;
};

PlannedGroup &plannedGroupOf(Model &model, const Record &record) {
  auto &groups = model.cache<ItaniumPlans>().groups;
  if (auto known = groups.find(&record); known != groups.end())
    return known->second;
  return groups.emplace(&record, planVtableGroup(model, record, {&record, 0}, false)).first->second;
}

/// Section 2.6.2: a class's vptr, the VTTs of its non-virtual bases, its secondary vptrs, and last,
/// in a complete object, the VTTs of its virtual bases.
class VttPlanner {
public:
  VttPlanner(Model &model, const Record &record) : model_(model), graph_(record) {}

  Vtt run() {
    addVtt(graph_.top());
    for (const SubobjectNode &node : graph_.nodes())
      if (node.isVirtual())
        addVtt(node);

    const VtableGroup &own = vtableGroupOf(model_, *graph_.top().record);
    for (const SubobjectNode &node : graph_.nodes()) {
      if (!node.record->layout.isDynamic() || isNonVirtualPrimary(node))
        continue;
      Subobject subobject = subobjectOf(node);
      auto index = ownIndices_.find(&node);
      vtt_.vptrs.push_back(
          {subobject, node.virtualBase(), node.nonVirtualOffset,
           index == ownIndices_.end() ? std::nullopt : std::optional(index->second),
           own.addressPointAt(subobject.offset)});
    }
    return std::move(vtt_);
  }

private:
  using NodeSet = std::unordered_set<const SubobjectNode *>;

  Subobject subobjectOf(const SubobjectNode &node) const {
    return {node.record, graph_.offsetOf(node)};
  }
  bool isNonVirtualPrimary(const SubobjectNode &node) const {
    return node.parent && graph_.primaryOf(*node.parent) == &node;
  }
  uint32_t nextIndex() const { return static_cast<uint32_t>(vtt_.entries.size()); }

  void addVtt(const SubobjectNode &node) {
    if (node.record->layout.virtualBases.empty())
      return;
    const Record &complete = *graph_.top().record;
    const VtableGroup *group = &vtableGroupOf(model_, complete);
    if (&node != &graph_.top()) {
      vtt_.subVtts.emplace_back(subobjectOf(node), nextIndex());
      vtt_.constructionGroups.push_back(std::make_unique<VtableGroup>(
          planVtableGroup(model_, complete, subobjectOf(node), node.isVirtual()).group));
      group = vtt_.constructionGroups.back().get();
    }
    addEntry(*group, node);
    for (const SubobjectNode *base : node.bases)
      if (!base->isVirtual())
        addVtt(*base);
    NodeSet visited;
    addSecondaryVptrs(*group, node, false, visited);
  }

  /// Those of the bases that have virtual bases or lie in one.
  void addSecondaryVptrs(const VtableGroup &group, const SubobjectNode &node, bool inVirtualBase,
                         NodeSet &visited) {
    for (const SubobjectNode *base : node.bases) {
      const RecordLayout &layout = base->record->layout;
      bool isShared = inVirtualBase || base->isVirtual();
      if (!layout.isDynamic() || (!isShared && layout.virtualBases.empty()) ||
          !visited.insert(base).second)
        continue;
      if (!isNonVirtualPrimary(*base))
        addEntry(group, *base);
      addSecondaryVptrs(group, *base, isShared, visited);
    }
  }

  void addEntry(const VtableGroup &group, const SubobjectNode &node) {
    if (group.record == graph_.top().record)
      ownIndices_.emplace(&node, nextIndex());
    vtt_.entries.push_back({&group, group.addressPointAt(graph_.offsetOf(node))});
  }

  Model &model_;
  SubobjectGraph graph_;
  std::unordered_map<const SubobjectNode *, uint32_t> ownIndices_;
  Vtt vtt_;
};

} // namespace

AddressPoint VtableGroup::addressPointAt(uint64_t vptrOffset) const {
  for (const Vptr &vptr : vptrs)
    if (vptr.subobject.offset == vptrOffset)
      return vptr.addressPoint;
  return {};
}

uint32_t Vtt::subVttIndex(Subobject base) const {
  for (const auto &[subobject, index] : subVtts)
    if (subobject == base)
      return index;
  return 0;
}

const VtableGroup &vtableGroupOf(Model &model, const Record &record) {
  return plannedGroupOf(model, record).group;
}

uint64_t vtableSlotOf(Model &model, const Method &method) {
  return plannedGroupOf(model, *method.parent).slots[&method];
}

const std::vector<Thunk> &itaniumThunksOf(Model &model, const Method &method) {
  return plannedGroupOf(model, *method.parent).thunks[&method];
}

int64_t vbaseOffsetOffset(Model &model, const Record &record, const Record &virtualBase) {
  auto [entry, isNew] = model.cache<ItaniumPlans>().vbasePositions.try_emplace(&record);
  if (isNew) {
    SubobjectGraph graph(record);
    OffsetSlots slots(model.target(), graph, graph.top(), false);
    for (const VirtualBase &base : record.layout.virtualBases)
      entry->second[base.record] = slots.positionOf(*base.record);
  }
  return entry->second[&virtualBase];
}

const Vtt &vttOf(Model &model, const Record &record) {
  auto &vtts = model.cache<ItaniumPlans>().vtts;
  if (auto known = vtts.find(&record); known != vtts.end())
    return known->second;
  return vtts.emplace(&record, VttPlanner(model, record).run()).first->second;
}

} // namespace tenon::abi
