// Plans of Microsoft vftables, each made once.
//
// A method takes `this` at the vfptr of the base that first declared it, not at the start of its
// own class. So a slot needs a thunk only where a method overrides in several bases, or where a
// virtual base has moved since the method's class was laid out.
#include "abi/layout/microsoft_tables.h"

#include "abi/layout/microsoft_lineage.h"
#include "abi/layout/microsoft_pointers.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace tenon::abi {
namespace {

constexpr int32_t vbtableEntrySize = 4;

struct ClassVftables {
  std::vector<Vftable> tables;
  /// For the methods that the class declares.
  std::unordered_map<const Method *, MethodLocation> locations;
};

struct VftablePlans {
  std::unordered_map<const Record *, ClassVftables> classes;
  std::unordered_map<const Method *, uint64_t> thisOffsets;
};

/// Where the table is that a class's new methods join. This is 0, unless `empty_bases` has brought
/// the vbptr to the front.
uint64_t extendedVfptrOffset(const Record &record) {
  const Record *primary = record.layout.primaryBase;
  return primary ? record.offsetOfBase(*primary) + extendedVfptrOffset(*primary) : 0;
}

/// Where `method` expects `this`, in a complete object of its own class: at the first of the bases
/// that introduced it. A destructor expects the start of its class, or of that base's virtual base.
uint64_t findThisOffset(const Method &method) {
  std::unordered_set<const Record *> introducers;
  for (const Method *overridden : allOverriddenBy(method))
    if (overridden->overrides.empty())
      introducers.insert(overridden->parent);
  if (introducers.empty())
    return method.isDestructor ? 0 : extendedVfptrOffset(*method.parent);
  SubobjectGraph graph(*method.parent);
  uint64_t least = UINT64_MAX;
  for (const SubobjectNode &node : graph.nodes())
    if (introducers.contains(node.record))
      least = std::min(least, method.isDestructor
                                  ? graph.offsetOf(*node.root)
                                  : graph.offsetOf(node) + extendedVfptrOffset(*node.record));
  return least;
}

/// Overloads stay together where their name is first declared, and in reverse order.
std::vector<const Method *> inSlotOrder(const Record &record) {
  std::vector<const Method *> methods;
  methods.reserve(record.methods.size());
  for (const Method &method : record.methods)
    methods.push_back(&method);
  std::ranges::sort(methods, [](const Method *left, const Method *right) {
    return left->overloadSet != right->overloadSet ? left->overloadSet < right->overloadSet
                                                   : left > right;
  });
  return methods;
}

class VftablePlanner {
public:
  VftablePlanner(Model &model, const SubobjectGraph &graph, const TablePointer &pointer)
      : model_(model), overriders_(model.cache<Overriders>()), graph_(graph),
        record_(*graph.top().record), table_{pointer, {}} {}

  void addTo(ClassVftables &planned) {
    auto introducer = std::ranges::find_if(graph_.nodes(), [&](const SubobjectNode &node) {
      return node.record == table_.pointer.introducer &&
             graph_.offsetOf(node) == table_.pointer.offset;
    });
    if (introducer != graph_.nodes().end()) {
      auto [lineage, isAmbiguous] = chooseLineage(overriders_, graph_, *introducer);
      table_.isAmbiguous = isAmbiguous;
      for (const SubobjectNode *node : std::views::reverse(lineage))
        addMethodsOf(*node);
    }
    for (size_t slot = 0; slot < holders_.size(); ++slot)
      if (holders_[slot].method->parent == &record_)
        offerLocation(planned, *holders_[slot].method, slot);
    planned.tables.push_back(std::move(table_));
  }

private:
  /// The last method of the lineage that took a slot.
  struct Holder {
    const Method *method;
    /// A covariant override added the slot, and every later override adds another.
    bool isAdded;
  };

  void addMethodsOf(const SubobjectNode &node) {
    // Of several slots that one method overrides, the last belongs to the nearest base.
    std::unordered_map<const Method *, size_t> inherited;
    for (size_t slot = 0; slot < holders_.size(); ++slot)
      if (const Method *own = overriders_.findIn(*node.record, *holders_[slot].method))
        inherited[own] = slot;

    bool extendsTable =
        graph_.offsetOf(node) + extendedVfptrOffset(*node.record) == table_.pointer.offset;
    for (const Method *method : inSlotOrder(*node.record)) {
      auto found = inherited.find(method);
      if (found == inherited.end()) {
        // An override that is not found here belongs to another table.
        if (method->overrides.empty() && extendsTable)
          addSlot(node, *method, false);
        continue;
      }
      Holder &holder = holders_[found->second];
      if (holder.isAdded || !returnRoute(*method, *holder.method).isEmpty())
        addSlot(node, *method, true);
      else
        holder.method = method;
    }
  }

  void addSlot(const SubobjectNode &node, const Method &method, bool isAdded) {
    Overrider overrider = overriders_.findFinal(graph_, node, method);
    Thunk thunk{thisAdjustment(overrider), returnAdjustment(*overrider.method, method)};
    if (!thunk.returnAdjustment.isEmpty() ||
        (isAdded && (overrider.method != &method || !thunk.thisAdjustment.isEmpty())))
      thunk.slotMethod = &method;
    table_.slots.push_back({overrider.method, thunk});
    holders_.push_back({&method, isAdded});
  }

  ThisAdjustment thisAdjustment(const Overrider &overrider) {
    const TablePointer &pointer = table_.pointer;
    auto expected = static_cast<int64_t>(prologueAdjustmentOf(model_, *overrider.method));
    auto distance = static_cast<int64_t>(graph_.offsetOf(*overrider.node) - pointer.offset);
    ThisAdjustment adjustment{.fixed = distance + expected};

    // The vtordisp matters only on the way out of its virtual base.
    const Record *home = overrider.node->virtualBase();
    if (!pointer.virtualBase || pointer.virtualBase == home ||
        !record_.layout.findVirtualBase(*pointer.virtualBase)->hasVtordisp)
      return adjustment;
    adjustment.vtordispOffset = -static_cast<int32_t>(pointer.nonVirtualOffset) - vbtableEntrySize;
    if (home) {
      adjustment.vbptrOffset =
          static_cast<int32_t>(pointer.offset - record_.layout.vbptrOffset.value_or(0));
      adjustment.vbtableOffset =
          vbtableEntrySize * static_cast<int32_t>(vbtableIndexOf(model_, record_, *home));
      // Clang 22 forgets where the overrider's class lies in that base, and passes a wrong `this`.
      adjustment.fixed = static_cast<int64_t>(overrider.node->nonVirtualOffset) + expected;
    }
    return adjustment;
  }

  ReturnAdjustment returnAdjustment(const Method &overrider, const Method &overridden) {
    if (overrider.isPure)
      return {};
    BaseRoute route = returnRoute(overrider, overridden);
    ReturnAdjustment adjustment{.fixed = static_cast<int64_t>(route.offset)};
    if (route.virtualBase) {
      const Record &result = *overrider.returnClass;
      adjustment.vbptrOffset = static_cast<uint32_t>(result.layout.vbptrOffset.value_or(0));
      adjustment.vbtableIndex = vbtableIndexOf(model_, result, *route.virtualBase);
    }
    return adjustment;
  }

  /// A call uses the first vfptr in the object that has the method, and its last slot there.
  void offerLocation(ClassVftables &planned, const Method &method, uint64_t slot) {
    const Record *shared = table_.pointer.virtualBase;
    MethodLocation location{shared, shared ? vbtableIndexOf(model_, record_, *shared) : 0,
                            table_.pointer.nonVirtualOffset, slot};
    MethodLocation &best = planned.locations.try_emplace(&method, location).first->second;
    uint64_t bestOffset =
        best.vfptrOffset + (best.virtualBase ? record_.offsetOfVirtualBase(*best.virtualBase) : 0);
    if (table_.pointer.offset <= bestOffset)
      best = location;
  }

  Model &model_;
  Overriders &overriders_;
  const SubobjectGraph &graph_;
  const Record &record_;
  Vftable table_;
  std::vector<Holder> holders_;
};

ClassVftables &classVftablesOf(Model &model, const Record &record) {
  auto [entry, isNew] = model.cache<VftablePlans>().classes.try_emplace(&record);
  ClassVftables &planned = entry->second;
  if (isNew && record.layout.isPolymorphic) {
    SubobjectGraph graph(record);
    for (const TablePointer &pointer : tablePointersOf(model, record, TableKind::Vftable))
      VftablePlanner(model, graph, pointer).addTo(planned);
  }
  return planned;
}

} // namespace

const std::vector<Vftable> &vftablesOf(Model &model, const Record &record) {
  return classVftablesOf(model, record).tables;
}

const MethodLocation &locationOf(Model &model, const Method &method) {
  return classVftablesOf(model, *method.parent).locations[&method];
}

uint64_t prologueAdjustmentOf(Model &model, const Method &method) {
  auto [entry, isNew] = model.cache<VftablePlans>().thisOffsets.try_emplace(&method);
  if (isNew)
    entry->second = findThisOffset(method);
  return entry->second;
}

std::vector<Thunk> microsoftThunksOf(Model &model, const Method &method) {
  std::vector<Thunk> thunks;
  for (const Vftable &table : vftablesOf(model, *method.parent))
    for (const VftableSlot &slot : table.slots)
      if (slot.method == &method && !slot.thunk.isEmpty() &&
          std::ranges::find(thunks, slot.thunk) == thunks.end())
        thunks.push_back(slot.thunk);
  return thunks;
}

} // namespace tenon::abi
