// The graph of the base-class subobjects in one complete object.
#pragma once

#include "abi/model/record.h"

#include <deque>
#include <unordered_map>

namespace tenon::abi {

struct SubobjectNode {
  const Record *record = nullptr;
  /// Parallel to `record->bases`. A virtual base has one node, which all its users share.
  std::vector<const SubobjectNode *> bases = {};
  /// The class of which this is a non-virtual base. Null for the top and for a virtual base.
  const SubobjectNode *parent = nullptr;
  /// The end of the chain of parents: the innermost virtual base around this node, or the top.
  const SubobjectNode *root = nullptr;
  /// From `root`, in bytes.
  uint64_t nonVirtualOffset = 0;
  /// The node's place in inheritance graph order. The top has 0.
  uint32_t index = 0;

  bool isVirtual() const { return parent == nullptr && index != 0; }
  /// The innermost virtual base that is or holds this node, or null.
  const Record *virtualBase() const { return root->isVirtual() ? root->record : nullptr; }
  /// Whether `other` is this node or one of its bases, at any depth.
  bool contains(const SubobjectNode &other) const;
};

/// The record needs only its bases to be complete, and its list of virtual bases. Offsets are those
/// that it has when the graph is made.
class SubobjectGraph {
public:
  explicit SubobjectGraph(const Record &record);
  SubobjectGraph(const SubobjectGraph &) = delete;
  SubobjectGraph &operator=(const SubobjectGraph &) = delete;

  const SubobjectNode &top() const { return nodes_.front(); }
  /// In inheritance graph order: depth first, left to right, each class before its bases.
  const std::deque<SubobjectNode> &nodes() const { return nodes_; }
  const SubobjectNode &virtualNode(const Record &base) const { return *virtualNodes_.at(&base); }

  /// The node of the primary base of `node`, or null.
  const SubobjectNode *primaryOf(const SubobjectNode &node) const;
  /// In a complete object of the top class.
  uint64_t offsetOf(const SubobjectNode &node) const;

private:
  const SubobjectNode &add(const Record &record, const SubobjectNode *parent, uint64_t offset);

  std::deque<SubobjectNode> nodes_;
  std::unordered_map<const Record *, const SubobjectNode *> virtualNodes_;
};

/// How to get from a class to one of its bases.
struct BaseRoute {
  /// The last virtual base on the way, or null.
  const Record *virtualBase = nullptr;
  /// From there, or else from the start.
  uint64_t offset = 0;

  bool isEmpty() const { return !virtualBase && offset == 0; }
};

/// The route to the first `base` in inheritance graph order, if `derived` is or has one.
std::optional<BaseRoute> findRoute(const Record &derived, const Record &base);

} // namespace tenon::abi
