// Plans one group of Itanium virtual tables (sections 2.5 and 2.6.4 of the ABI).
#include "abi/layout/itanium_group.h"

#include "abi/layout/itanium_offsets.h"
#include "abi/layout/overriders.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace tenon::abi {
namespace {

class GroupPlanner {
public:
  GroupPlanner(Model &model, const Record &complete, Subobject base, bool isVirtual)
      : model_(model), overriders_(model.cache<Overriders>()), complete_(complete), base_(base),
        isVirtual_(isVirtual), graph_(*base.record) {}

  PlannedGroup run() {
    planned_.group.record = base_.record;
    planned_.group.offset = base_.offset;
    addTables(graph_.top());

    std::vector<bool> sharesVptr(graph_.nodes().size());
    for (const SubobjectNode &node : graph_.nodes())
      if (const SubobjectNode *primary = graph_.primaryOf(node))
        if (placeOf(*primary) == placeOf(node))
          sharesVptr[primary->index] = true;
    for (const SubobjectNode &node : graph_.nodes())
      if (node.isVirtual() && node.record->layout.isDynamic() && !sharesVptr[node.index])
        addTables(node);
    return std::move(planned_);
  }

private:
  using Kind = VtableEntry::Kind;
  /// A subobject and its primary bases, from the most derived.
  using Chain = std::vector<const SubobjectNode *>;

  /// One method's place in a table.
  struct Slot {
    /// The method that made the slot, whose result type its callers expect.
    const Method *first;
    const SubobjectNode *firstNode;
    /// The last method in the chain that took the slot over.
    const Method *method;
    const SubobjectNode *node;
  };

  bool isForConstruction() const { return base_.record != &complete_; }

  /// In the complete object, which need not have the virtual bases where the group's class does.
  int64_t placeOf(const SubobjectNode &node) const {
    const Record *shared = node.virtualBase();
    uint64_t root = shared ? complete_.offsetOfVirtualBase(*shared) : base_.offset;
    return static_cast<int64_t>(root + node.nonVirtualOffset);
  }

  void addTables(const SubobjectNode &node) {
    addTable(node);
    addSecondaryTables(node);
  }

  void addSecondaryTables(const SubobjectNode &node) {
    for (const SubobjectNode *base : node.bases) {
      const RecordLayout &layout = base->record->layout;
      if (base->isVirtual() || !layout.isDynamic())
        continue;
      // Such a base's table is the same in every complete class, so it is not in the VTT.
      if (isForConstruction() && !base->virtualBase() && layout.virtualBases.empty())
        continue;
      if (base != graph_.primaryOf(node))
        addTable(*base);
      addSecondaryTables(*base);
    }
  }

  void addTable(const SubobjectNode &node) {
    std::vector<VtableEntry> table;
    int64_t place = placeOf(node);
    for (const OffsetSlots::Slot &slot : std::views::reverse(offsetSlotsOf(node).slots())) {
      const SubobjectNode *target =
          slot.method ? overriders_.findFinal(graph_, *slot.node, *slot.method).node : slot.node;
      table.push_back(
          {slot.method ? Kind::VcallOffset : Kind::VbaseOffset, placeOf(*target) - place});
    }
    table.push_back({Kind::OffsetToTop, placeOf(graph_.top()) - place});
    table.push_back({Kind::TypeInfo});

    VtableGroup &group = planned_.group;
    AddressPoint point{static_cast<uint32_t>(group.tables.size()),
                       static_cast<uint32_t>(table.size())};
    group.vptrs.push_back({{node.record, static_cast<uint64_t>(place)},
                           point,
                           node.virtualBase(),
                           node.nonVirtualOffset});

    Chain chain;
    for (const SubobjectNode *link = &node; link; link = graph_.primaryOf(*link))
      chain.push_back(link);
    for (const Slot &slot : assignSlots(chain)) {
      if (slot.node == &graph_.top())
        planned_.slots.emplace(slot.method, table.size() - point.entry);
      VtableEntry entry = entryFor(chain, slot);
      table.push_back(entry);
      if (slot.method->isDestructor) {
        entry.kind = entry.kind == Kind::Unused ? Kind::Unused : Kind::DeletingDestructor;
        table.push_back(entry);
      }
    }
    group.tables.push_back(std::move(table));
  }

  const OffsetSlots &offsetSlotsOf(const SubobjectNode &node) {
    bool isVirtual = &node == &graph_.top() ? isVirtual_ : node.isVirtual();
    return offsetSlots_.try_emplace(&node, model_.target(), graph_, node, isVirtual).first->second;
  }

  /// A method takes over the slot of the one that it overrides in the nearest primary base, unless
  /// its result would need converting. Any other method gets a new slot.
  std::vector<Slot> assignSlots(const Chain &chain) {
    std::vector<Slot> slots;
    for (const SubobjectNode *node : std::views::reverse(chain)) {
      // Of several slots that one method overrides, the last belongs to the nearest base.
      std::unordered_map<const Method *, size_t> inherited;
      for (size_t index = 0; index < slots.size(); ++index)
        if (const Method *own = overriders_.findIn(*node->record, *slots[index].method))
          inherited[own] = index;

      for (const Method &method : node->record->methods) {
        auto found = inherited.find(&method);
        if (found == inherited.end() ||
            !returnRoute(method, *slots[found->second].method).isEmpty()) {
          slots.push_back({&method, node, &method, node});
          continue;
        }
        Slot &slot = slots[found->second];
        noteThunkForLostPrimary(slot, method, *node);
        slot.method = &method;
        slot.node = node;
      }
    }
    return slots;
  }

  /// A derived class may move a primary virtual base away. Its table then needs a thunk that this
  /// class's tables do not, and which must still be defined with the method.
  void noteThunkForLostPrimary(const Slot &slot, const Method &method, const SubobjectNode &node) {
    if (isForConstruction() || !slot.node->virtualBase() || placeOf(*slot.node) != placeOf(node))
      return;
    Overrider overrider = overriders_.findFinal(graph_, node, method);
    ThisAdjustment adjustment = thisAdjustment(*slot.node, *slot.method, overrider);
    if (adjustment.vcallOffsetOffset != 0)
      noteThunk(*overrider.method, {adjustment, returnAdjustment(*overrider.method, method)});
  }

  VtableEntry entryFor(const Chain &chain, const Slot &slot) {
    Overrider overrider = overriders_.findFinal(graph_, *slot.node, *slot.method);
    const Method &method = *overrider.method;
    if (!isReachable(chain, slot, method))
      return {Kind::Unused, 0, &method};

    Thunk thunk;
    thunk.returnAdjustment = returnAdjustment(method, *slot.first);
    if (placeOf(*slot.node) != placeOf(*overrider.node) || !thunk.returnAdjustment.isEmpty())
      thunk.thisAdjustment = thisAdjustment(*slot.node, *slot.method, overrider);
    if (!thunk.isEmpty())
      noteThunk(method, thunk);
    return {method.isDestructor ? Kind::CompleteDestructor : Kind::Method, 0, &method, thunk};
  }

  /// A slot that came from a primary base which now lies elsewhere is called only if a class that
  /// still shares this vptr declares the method too.
  bool isReachable(const Chain &chain, const Slot &slot, const Method &overrider) {
    int64_t place = placeOf(*chain.front());
    if (placeOf(*slot.firstNode) == place)
      return true;
    for (const SubobjectNode *link : chain) {
      if (placeOf(*link) != place)
        break;
      if (overrider.parent == link->record || findOverridden(overrider, *link->record))
        return true;
    }
    return false;
  }

  /// From `node` to the overrider: directly, or to the start of its virtual base and from there by
  /// the method's vcall offset.
  ThisAdjustment thisAdjustment(const SubobjectNode &node, const Method &method,
                                const Overrider &overrider) {
    if (overrider.method->isPure)
      return {};
    if (node.root == overrider.node->root)
      return {.fixed = placeOf(*overrider.node) - placeOf(node)};
    return {.fixed = -static_cast<int64_t>(node.nonVirtualOffset),
            .vcallOffsetOffset = offsetSlotsOf(*node.root).positionOf(method)};
  }

  ReturnAdjustment returnAdjustment(const Method &overrider, const Method &overridden) {
    if (overrider.isPure)
      return {};
    BaseRoute route = returnRoute(overrider, overridden);
    ReturnAdjustment adjustment{.fixed = static_cast<int64_t>(route.offset)};
    if (route.virtualBase)
      adjustment.vbaseOffsetOffset =
          vbaseOffsetOffset(model_, *overrider.returnClass, *route.virtualBase);
    return adjustment;
  }

  void noteThunk(const Method &method, const Thunk &thunk) {
    if (method.parent != base_.record)
      return;
    std::vector<Thunk> &thunks = planned_.thunks[&method];
    if (std::ranges::find(thunks, thunk) == thunks.end())
      thunks.push_back(thunk);
  }

  Model &model_;
  Overriders &overriders_;
  const Record &complete_;
  Subobject base_;
  bool isVirtual_;
  SubobjectGraph graph_;
  std::map<const SubobjectNode *, OffsetSlots> offsetSlots_;
  PlannedGroup planned_;
};

} // namespace

PlannedGroup planVtableGroup(Model &model, const Record &complete, Subobject base, bool isVirtual) {
  return GroupPlanner(model, complete, base, isVirtual).run();
}

} // namespace tenon::abi
