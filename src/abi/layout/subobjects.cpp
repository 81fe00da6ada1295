// The graph of the base-class subobjects in one complete object.
#include "abi/layout/subobjects.h"

#include <unordered_set>

namespace tenon::abi {
namespace {

std::optional<BaseRoute> searchRoute(const Record &from, const Record &goal, BaseRoute here,
                                     std::unordered_set<const Record *> &searched) {
  if (&from == &goal)
    return here;
  if (!searched.insert(&from).second)
    return std::nullopt;
  for (const Base &base : from.bases) {
    BaseRoute next = base.isVirtual ? BaseRoute{base.record, 0}
                                    : BaseRoute{here.virtualBase, here.offset + base.offset};
    if (auto route = searchRoute(*base.record, goal, next, searched))
      return route;
  }
  return std::nullopt;
}

} // namespace

bool SubobjectNode::contains(const SubobjectNode &other) const {
  if (root != other.root)
    return other.root->isVirtual() && record->layout.findVirtualBase(*other.root->record);
  const SubobjectNode *node = &other;
  while (node && node != this)
    node = node->parent;
  return node != nullptr;
}

SubobjectGraph::SubobjectGraph(const Record &record) {
  add(record, nullptr, 0);
}

const SubobjectNode &SubobjectGraph::add(const Record &record, const SubobjectNode *parent,
                                         uint64_t offset) {
  SubobjectNode &node = nodes_.emplace_back();
  node.record = &record;
  node.parent = parent;
  node.root = parent ? parent->root : &node;
  node.nonVirtualOffset = offset;
  node.index = static_cast<uint32_t>(nodes_.size() - 1);
  node.bases.reserve(record.bases.size());
  for (const Base &base : record.bases) {
    if (!base.isVirtual) {
      node.bases.push_back(&add(*base.record, &node, offset + base.offset));
      continue;
    }
    if (!virtualNodes_.contains(base.record))
      virtualNodes_.emplace(base.record, &add(*base.record, nullptr, 0));
    node.bases.push_back(&virtualNode(*base.record));
  }
  return node;
}

const SubobjectNode *SubobjectGraph::primaryOf(const SubobjectNode &node) const {
  const RecordLayout &layout = node.record->layout;
  if (layout.primaryBaseIsVirtual)
    return &virtualNode(*layout.primaryBase);
  for (const SubobjectNode *base : node.bases)
    if (base->record == layout.primaryBase && !base->isVirtual())
      return base;
  return nullptr;
}

uint64_t SubobjectGraph::offsetOf(const SubobjectNode &node) const {
  const Record *base = node.virtualBase();
  return (base ? top().record->offsetOfVirtualBase(*base) : 0) + node.nonVirtualOffset;
}

std::optional<BaseRoute> findRoute(const Record &derived, const Record &base) {
  std::unordered_set<const Record *> searched;
  return searchRoute(derived, base, {}, searched);
}

} // namespace tenon::abi
