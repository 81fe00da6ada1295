// Finds and names the vfptrs and vbptrs of a class, and plans its vbtables.
//
// A table's name lists only as many bases as it takes to tell it from the others. A class inherits
// the names that its bases use, and where two are then alike, each gains the base it came through.
#include "abi/layout/microsoft_pointers.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace tenon::abi {
namespace {

struct InheritedPointer {
  TablePointer pointer;
  /// What its name gains if it is ambiguous, or null.
  const Record *qualifier = nullptr;
  /// The virtual bases on the way to it.
  std::vector<const Record *> virtualBases;
};

using InheritedPointers = std::vector<InheritedPointer>;

struct PointerPlans {
  std::map<std::pair<const Record *, TableKind>, InheritedPointers> pointers;
  std::unordered_map<const Record *, std::vector<const Record *>> vbtableOrders;
  std::unordered_map<const Record *, std::vector<Vbtable>> vbtables;
};

std::optional<uint64_t> ownPointerOffset(const RecordLayout &layout, TableKind kind) {
  if (kind == TableKind::Vftable)
    return layout.hasOwnVfptr ? std::optional<uint64_t>(0) : std::nullopt;
  return layout.vbptrBase ? std::nullopt : layout.vbptrOffset;
}

InheritedPointer inheritPointer(InheritedPointer inherited, const Record &record, const Base &base,
                                TableKind kind) {
  TablePointer &pointer = inherited.pointer;
  if (pointer.mangledPath.empty() || pointer.mangledPath.back() != base.record)
    inherited.qualifier = base.record;
  const RecordLayout &layout = record.layout;
  const Record *lender = kind == TableKind::Vftable ? layout.primaryBase : layout.vbptrBase;
  if (pointer.extender == base.record && base.record == lender)
    pointer.extender = &record;

  if (base.isVirtual)
    inherited.virtualBases.push_back(base.record);
  if (inherited.virtualBases.empty())
    pointer.nonVirtualOffset += base.offset;
  else
    pointer.virtualBase = inherited.virtualBases.front();
  pointer.offset = pointer.nonVirtualOffset +
                   (pointer.virtualBase ? record.offsetOfVirtualBase(*pointer.virtualBase) : 0);
  return inherited;
}

/// Returns whether any name changed.
bool qualifyAmbiguousNames(InheritedPointers &pointers) {
  std::map<std::vector<const Record *>, unsigned> uses;
  for (const InheritedPointer &each : pointers)
    ++uses[each.pointer.mangledPath];
  bool changed = false;
  for (InheritedPointer &each : pointers) {
    if (each.qualifier && uses[each.pointer.mangledPath] > 1) {
      each.pointer.mangledPath.push_back(std::exchange(each.qualifier, nullptr));
      changed = true;
    }
  }
  return changed;
}

const InheritedPointers &pointersIn(PointerPlans &plans, const Record &record, TableKind kind) {
  auto [entry, isNew] = plans.pointers.try_emplace({&record, kind});
  InheritedPointers &pointers = entry->second;
  if (!isNew || !record.layout.isDynamic())
    return pointers;

  if (std::optional<uint64_t> offset = ownPointerOffset(record.layout, kind))
    pointers.push_back({{*offset, nullptr, *offset, &record, &record, {}}, &record, {}});
  std::unordered_set<const Record *> seen;
  auto isSeen = [&](const Record *base) { return seen.contains(base); };
  for (const Base &base : record.bases) {
    if (base.isVirtual && isSeen(base.record))
      continue;
    for (const InheritedPointer &inherited : pointersIn(plans, *base.record, kind))
      if (std::ranges::none_of(inherited.virtualBases, isSeen))
        pointers.push_back(inheritPointer(inherited, record, base, kind));
    if (base.isVirtual)
      seen.insert(base.record);
    for (const VirtualBase &shared : base.record->layout.virtualBases)
      seen.insert(shared.record);
  }
  while (qualifyAmbiguousNames(pointers))
    ;
  return pointers;
}

/// The entries of the base that lends its vbptr, and then the virtual bases that are new.
const std::vector<const Record *> &vbtableOrderOf(PointerPlans &plans, const Record &record) {
  auto [entry, isNew] = plans.vbtableOrders.try_emplace(&record);
  std::vector<const Record *> &order = entry->second;
  if (!isNew)
    return order;
  const Record *lender = record.layout.vbptrBase;
  if (lender)
    order = vbtableOrderOf(plans, *lender);
  for (const VirtualBase &base : record.layout.virtualBases)
    if (!lender || !lender->layout.findVirtualBase(*base.record))
      order.push_back(base.record);
  return order;
}

} // namespace

std::vector<TablePointer> tablePointersOf(Model &model, const Record &record, TableKind kind) {
  std::vector<TablePointer> pointers;
  for (const InheritedPointer &each : pointersIn(model.cache<PointerPlans>(), record, kind))
    pointers.push_back(each.pointer);
  return pointers;
}

const std::vector<Vbtable> &vbtablesOf(Model &model, const Record &record) {
  auto &plans = model.cache<PointerPlans>();
  auto [entry, isNew] = plans.vbtables.try_emplace(&record);
  std::vector<Vbtable> &tables = entry->second;
  if (!isNew)
    return tables;
  for (const TablePointer &pointer : tablePointersOf(model, record, TableKind::Vbtable)) {
    Vbtable &table = tables.emplace_back(Vbtable{pointer, {}});
    table.entries.push_back(
        -static_cast<int32_t>(pointer.introducer->layout.vbptrOffset.value_or(0)));
    for (const Record *base : vbtableOrderOf(plans, *pointer.extender))
      table.entries.push_back(
          static_cast<int32_t>(record.offsetOfVirtualBase(*base) - pointer.offset));
  }
  return tables;
}

uint32_t vbtableIndexOf(Model &model, const Record &record, const Record &virtualBase) {
  const std::vector<const Record *> &order = vbtableOrderOf(model.cache<PointerPlans>(), record);
  auto found = std::ranges::find(order, &virtualBase);
  return found == order.end() ? 0 : static_cast<uint32_t>(found - order.begin()) + 1;
}

} // namespace tenon::abi
