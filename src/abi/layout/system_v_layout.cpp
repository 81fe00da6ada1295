// Lays out a record under the System V psABI and section 2.4 of the Itanium C++ ABI.
#include "abi/layout/empty_objects.h"
#include "abi/layout/layout_rules.h"
#include "abi/layout/subobjects.h"
#include "abi/layout/system_v_fields.h"

#include <algorithm>

namespace tenon::abi {
namespace {

/// Places the vptr and the bases of a class.
class ItaniumBases {
public:
  ItaniumBases(const Target &target, Record &record, EmptyObjects &empties, uint64_t packing)
      : target_(target), record_(record), layout_(record.layout), empties_(empties),
        packing_(packing), graph_(record), hosts_(graph_.nodes().size()) {
    assignHosts();
    choosePrimaryBase();
  }

  bool placeNonVirtual() {
    if (layout_.primaryBaseIsVirtual)
      place(graph_.virtualNode(*layout_.primaryBase));
    else if (!layout_.primaryBase && layout_.isDynamic())
      placeVptr();
    for (bool primary : {true, false}) {
      for (size_t index = 0; index < record_.bases.size(); ++index) {
        Base &base = record_.bases[index];
        if (!base.isVirtual && (base.record == layout_.primaryBase) == primary)
          base.offset = place(*graph_.top().bases[index]);
        if (layout_.size > maxObjectSize)
          return false;
      }
    }
    return true;
  }

  bool placeVirtual() {
    for (const SubobjectNode &node : graph_.nodes()) {
      if (node.isVirtual() && !hosts_[node.index])
        place(node);
      if (layout_.size > maxObjectSize)
        return false;
    }
    return true;
  }

  /// Of the empty bases at offset 0, which have no part in the natural alignment.
  uint64_t leadingEmptyAlignment() const { return leadingEmptyAlignment_; }

private:
  /// A base, or a virtual base that lives inside it, with its offset from that base.
  using Piece = std::pair<const SubobjectNode *, uint64_t>;

  /// A virtual base that is primary for several bases lives in the first of them.
  void assignHosts() {
    for (const SubobjectNode &node : graph_.nodes()) {
      if (!node.record->layout.primaryBaseIsVirtual)
        continue;
      const SubobjectNode *&host = hosts_[graph_.primaryOf(node)->index];
      if (!host)
        host = &node;
    }
  }

  /// The first dynamic non-virtual base. Failing that a nearly empty virtual base, by preference
  /// one that is not primary already.
  void choosePrimaryBase() {
    for (const Base &base : record_.bases) {
      if (!base.isVirtual && base.record->layout.isDynamic()) {
        layout_.primaryBase = base.record;
        return;
      }
    }
    const SubobjectNode *chosen = nullptr;
    for (const SubobjectNode &node : graph_.nodes()) {
      const RecordLayout &base = node.record->layout;
      if (!node.isVirtual() || !base.isDynamic() || base.nonVirtualSize != target_.pointerSize)
        continue;
      if (!chosen || (hosts_[chosen->index] && !hosts_[node.index]))
        chosen = &node;
    }
    if (!chosen)
      return;
    layout_.primaryBase = chosen->record;
    layout_.primaryBaseIsVirtual = true;
    hosts_[chosen->index] = &graph_.top();
  }

  void placeVptr() {
    layout_.hasOwnVfptr = true;
    layout_.size = layout_.dataSize = target_.pointerSize;
    if (!record_.options.isPacked)
      raiseTo(layout_.alignment, packedTo(packing_, target_.pointerSize));
  }

  void collectGuests(const SubobjectNode &node, uint64_t offset, std::vector<Piece> &pieces) const {
    if (node.record->layout.virtualBases.empty())
      return;
    if (const SubobjectNode *primary = graph_.primaryOf(node);
        primary && hosts_[primary->index] == &node) {
      pieces.emplace_back(primary, offset);
      collectGuests(*primary, offset, pieces);
    }
    for (const SubobjectNode *base : node.bases)
      if (!base->isVirtual())
        collectGuests(*base, offset + base->nonVirtualOffset - node.nonVirtualOffset, pieces);
  }

  uint64_t place(const SubobjectNode &node) {
    const RecordLayout &base = node.record->layout;
    std::vector<Piece> pieces{{&node, 0}};
    collectGuests(node, 0, pieces);
    auto partOf = [&](const Piece &piece) {
      return EmptyObjects::Part{piece.first->record->type, true, base.isEmpty};
    };
    auto conflicts = [&](uint64_t offset) {
      return std::ranges::any_of(pieces, [&](const Piece &piece) {
        return empties_.conflicts(partOf(piece), offset + piece.second);
      });
    };

    // An empty base that fits at offset 0 escapes `#pragma pack`.
    uint64_t alignment = base.nonVirtualAlignment;
    uint64_t offset = 0;
    const bool isLeadingEmpty = base.isEmpty && !conflicts(0);
    if (!isLeadingEmpty) {
      alignment = packedTo(packing_, alignment);
      offset = alignUp(layout_.dataSize, alignment);
      while (conflicts(offset))
        offset += alignment;
    }
    for (const Piece &piece : pieces) {
      empties_.add(partOf(piece), offset + piece.second);
      if (piece.first->isVirtual())
        setVirtualOffset(*piece.first->record, offset + piece.second);
    }

    if (!base.isEmpty)
      layout_.dataSize = offset + base.nonVirtualSize;
    raiseTo(layout_.size, offset + (base.isEmpty ? base.size : base.nonVirtualSize));
    raiseTo(isLeadingEmpty ? leadingEmptyAlignment_ : layout_.alignment, alignment);
    return offset;
  }

  void setVirtualOffset(const Record &base, uint64_t offset) {
    std::ranges::find(layout_.virtualBases, &base, &VirtualBase::record)->offset = offset;
  }

  const Target &target_;
  Record &record_;
  RecordLayout &layout_;
  EmptyObjects &empties_;
  uint64_t packing_;
  uint64_t leadingEmptyAlignment_ = 1;
  SubobjectGraph graph_;
  /// By node: the subobject whose vptr a primary virtual base shares.
  std::vector<const SubobjectNode *> hosts_;
};

} // namespace

bool applySystemVRules(const Target &target, Record &record) {
  RecordLayout &layout = record.layout;
  uint64_t packing = record.options.packing ? record.options.packing : target.defaultPacking;

  EmptyObjects empties(record);
  std::optional<ItaniumBases> bases;
  if (!record.bases.empty() || layout.isDynamic())
    if (!bases.emplace(target, record, empties, packing).placeNonVirtual())
      return false;
  SystemVFields fields(target, record, empties, packing);
  if (!fields.placeAll())
    return false;
  layout.naturalAlignment = layout.alignment;
  raiseTo(layout.alignment, record.options.explicitAlignment);
  raiseTo(layout.alignment, bases ? bases->leadingEmptyAlignment() : 1);
  layout.nonVirtualSize = layout.size;
  layout.nonVirtualAlignment = layout.alignment;
  if (bases && !bases->placeVirtual())
    return false;
  raiseTo(layout.alignment, bases ? bases->leadingEmptyAlignment() : 1);

  // A class that only has arrays of length zero is not empty, and keeps size 0 as in GCC.
  if (record.facts.isCxx && layout.isEmpty)
    raiseTo(layout.size, 1);
  layout.size = alignUp(std::max(layout.size, fields.paddedEnd()), layout.alignment);
  if (!record.facts.isCxx || (record.facts.isPod && !bases))
    layout.dataSize = layout.nonVirtualSize = layout.size;
  return true;
}

} // namespace tenon::abi
