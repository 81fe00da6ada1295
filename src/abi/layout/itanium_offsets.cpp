// The vcall and vbase offsets that come before a virtual table's address point.
#include "abi/layout/itanium_offsets.h"

namespace tenon::abi {
namespace {

/// All destructors count as one signature.
std::optional<uint64_t> vcallSignatureOf(const Method &method) {
  return method.isDestructor ? std::nullopt : std::optional(method.signature);
}

} // namespace

OffsetSlots::OffsetSlots(const Target &target, const SubobjectGraph &graph,
                         const SubobjectNode &node, bool isVirtual)
    : graph_(graph), entrySize_(target.pointerSize) {
  addFor(node, isVirtual);
}

int64_t OffsetSlots::positionOf(const Record &virtualBase) const {
  auto found = vbases_.find(&virtualBase);
  return found == vbases_.end() ? 0 : found->second;
}

int64_t OffsetSlots::positionOf(const Method &method) const {
  auto found = vcalls_.find(vcallSignatureOf(method));
  return found == vcalls_.end() ? 0 : found->second;
}

/// The type_info and the offset to top lie in between.
int64_t OffsetSlots::nextPosition() const {
  return -(static_cast<int64_t>(slots_.size()) + 3) * entrySize_;
}

/// The primary base shares the address point, so its slots stay where it expects them.
void OffsetSlots::addFor(const SubobjectNode &node, bool isVirtual) {
  if (const SubobjectNode *primary = graph_.primaryOf(node))
    addFor(*primary, primary->isVirtual());
  addVbaseOffsets(node);
  if (isVirtual)
    addVcallOffsets(node);
}

void OffsetSlots::addVbaseOffsets(const SubobjectNode &node) {
  if (node.record->layout.virtualBases.empty())
    return;
  for (const SubobjectNode *base : node.bases) {
    if (base->isVirtual()) {
      if (!vbases_.try_emplace(base->record, nextPosition()).second)
        continue;
      slots_.push_back({base});
    }
    addVbaseOffsets(*base);
  }
}

void OffsetSlots::addVcallOffsets(const SubobjectNode &node) {
  const SubobjectNode *primary = graph_.primaryOf(node);
  if (primary && !primary->isVirtual())
    addVcallOffsets(*primary);
  for (const Method &method : node.record->methods)
    if (vcalls_.try_emplace(vcallSignatureOf(method), nextPosition()).second)
      slots_.push_back({&node, &method});
  for (const SubobjectNode *base : node.bases)
    if (!base->isVirtual() && base != primary)
      addVcallOffsets(*base);
}

} // namespace tenon::abi
