// Replaces the hash table in which Clang keeps its types and specialisations, and LLVM its nodes.
//
// `llvm::FoldingSet` stores no hashes. To compare a node, or to move it to a larger table, it asks
// the node to describe itself again, and that takes about a tenth of the time of parsing C++. This
// table has open addressing and keeps each hash, so it touches only the node that is sought.
//
//     Buckets -> | a node or null, for each slot | end | slots in use | a hash for each slot |
//
// A node's link points to its slot. The destructor and the moves stay LLVM's, which only free or
// hand over `Buckets`.
#include "base/check.h"
#include "lower/hooks/hook.h"

#include "llvm/ADT/FoldingSet.h"
#include "llvm/Support/MemAlloc.h"

#include <bit>

namespace tenon::tool {

using Set = llvm::FoldingSetBase;
using SetIterator = llvm::FoldingSetIteratorImpl;
using Traits = Set::FoldingSetInfo;

// clang-format off
HOOK("_ZN4llvm14FoldingSetBaseC1Ej", void, construct, Set *, unsigned)
HOOK("_ZN4llvm14FoldingSetBaseC2Ej", void, constructBase, Set *, unsigned)
HOOK("_ZN4llvm14FoldingSetBase5clearEv", void, clear, Set *)
HOOK("_ZN4llvm14FoldingSetBase7reserveEjRKNS0_14FoldingSetInfoE", void, reserve, Set *, unsigned, const Traits &)
HOOK("_ZN4llvm14FoldingSetBase19FindNodeOrInsertPosERKNS_16FoldingSetNodeIDERPvRKNS0_14FoldingSetInfoE", Set::Node *, find, Set *, const llvm::FoldingSetNodeID &, void *&, const Traits &)
HOOK("_ZN4llvm14FoldingSetBase10InsertNodeEPNS0_4NodeEPvRKNS0_14FoldingSetInfoE", void, insert, Set *, Set::Node *, void *, const Traits &)
HOOK("_ZN4llvm14FoldingSetBase15GetOrInsertNodeEPNS0_4NodeERKNS0_14FoldingSetInfoE", Set::Node *, findOrInsert, Set *, Set::Node *, const Traits &)
HOOK("_ZN4llvm14FoldingSetBase10RemoveNodeEPNS0_4NodeE", bool, remove, Set *, Set::Node *)
HOOK("_ZN4llvm22FoldingSetIteratorImplC1EPPv", void, begin, SetIterator *, void **)
HOOK("_ZN4llvm22FoldingSetIteratorImplC2EPPv", void, beginBase, SetIterator *, void **)
HOOK("_ZN4llvm22FoldingSetIteratorImpl7advanceEv", void, advance, SetIterator *)
// This table has no chains. These two have no definition, so a use of one fails to link.
HOOK("_ZN4llvm28FoldingSetBucketIteratorImplC1EPPv", void, beginChain, void *, void **)
HOOK("_ZN4llvm28FoldingSetBucketIteratorImplC2EPPv", void, beginChainBase, void *, void **)
// clang-format on

namespace {

/// What a slot without a node has for a hash. A search goes on past one whose node was removed.
constexpr uint32_t neverUsed = 0, vacated = 1;
/// Most sets are those of one template's specialisations, and stay small.
constexpr unsigned fewestSlots = 4;

uint32_t *hashesOf(const Set &set) {
  return reinterpret_cast<uint32_t *>(set.Buckets + set.NumBuckets + 1) + 1;
}

/// The vacated ones count too.
uint32_t &slotsInUse(const Set &set) {
  return hashesOf(set)[-1];
}

void allocate(Set &set, unsigned slots) {
  set.NumBuckets = slots;
  set.NumNodes = 0;
  set.Buckets =
      static_cast<void **>(llvm::safe_calloc(slots + 1, sizeof(void *) + sizeof(uint32_t)));
  // Anything but null stops an iterator.
  set.Buckets[slots] = static_cast<void *>(&set.Buckets[slots]);
}

void place(Set &set, Set::Node *node, uint32_t hash) {
  uint32_t *hashes = hashesOf(set);
  unsigned slot = hash & (set.NumBuckets - 1);
  while (hashes[slot] > vacated)
    slot = (slot + 1) & (set.NumBuckets - 1);
  slotsInUse(set) += hashes[slot] == neverUsed;
  ++set.NumNodes;
  hashes[slot] = hash;
  set.Buckets[slot] = node;
  node->SetNextInBucket(static_cast<void *>(&set.Buckets[slot]));
}

/// Afterwards at most half of the slots are in use, with `count` nodes.
void rebuild(Set &set, unsigned count) {
  void **nodes = set.Buckets;
  const llvm::ArrayRef<uint32_t> hashes(hashesOf(set), set.NumBuckets);
  allocate(set, std::max(llvm::bit_ceil(2 * count), set.NumBuckets));
  for (const auto [slot, hash] : llvm::enumerate(hashes))
    if (hash > vacated)
      place(set, static_cast<Set::Node *>(nodes[slot]), hash);
  std::free(static_cast<void *>(nodes));
}

} // namespace

void hooked::construct(Set *set, unsigned /*expectedSizeLog*/) {
  allocate(*set, fewestSlots);
}

void hooked::constructBase(Set *set, unsigned expectedSizeLog) {
  construct(set, expectedSizeLog);
}

void hooked::clear(Set *set) {
  std::fill_n(set->Buckets, set->NumBuckets, nullptr);
  std::fill_n(hashesOf(*set), set->NumBuckets, neverUsed);
  slotsInUse(*set) = set->NumNodes = 0;
}

void hooked::reserve(Set *set, unsigned count, const Traits &) {
  if (2 * count > set->NumBuckets)
    rebuild(*set, std::max(count, set->NumNodes));
}

/// The place to insert at is the hash itself, so it stays right however the table changes.
Set::Node *hooked::find(Set *set, const llvm::FoldingSetNodeID &sought, void *&position,
                        const Traits &traits) {
  const unsigned fullHash = sought.ComputeHash();
  const uint32_t hash = std::max(fullHash, vacated + 1);
  const uint32_t *hashes = hashesOf(*set);
  const unsigned mask = set->NumBuckets - 1;
  for (unsigned slot = hash & mask; hashes[slot] != neverUsed; slot = (slot + 1) & mask) {
    if (hashes[slot] != hash)
      continue;
    auto *node = static_cast<Set::Node *>(set->Buckets[slot]);
    llvm::FoldingSetNodeID description;
    if (traits.NodeEquals(set, node, sought, fullHash, description)) {
      position = nullptr;
      return node;
    }
  }
  position = std::bit_cast<void *>(uintptr_t{hash});
  return nullptr;
}

void hooked::insert(Set *set, Set::Node *node, void *position, const Traits &) {
  if (4 * (uint64_t{slotsInUse(*set)} + 1) > 3 * uint64_t{set->NumBuckets})
    rebuild(*set, set->NumNodes + 1);
  place(*set, node, std::bit_cast<uintptr_t>(position));
}

Set::Node *hooked::findOrInsert(Set *set, Set::Node *node, const Traits &traits) {
  llvm::FoldingSetNodeID description;
  traits.GetNodeProfile(set, node, description);
  void *position = nullptr;
  if (Set::Node *known = find(set, description, position, traits))
    return known;
  insert(set, node, position, traits);
  return node;
}

bool hooked::remove(Set *set, Set::Node *node) {
  void **slot = static_cast<void **>(node->getNextInBucket());
  if (!slot)
    return false;
  check(slot >= set->Buckets && slot < set->Buckets + set->NumBuckets && *slot == node,
        "a node is removed from the set that it is in");
  *slot = nullptr;
  hashesOf(*set)[slot - set->Buckets] = vacated;
  node->SetNextInBucket(nullptr);
  --set->NumNodes;
  return true;
}

void hooked::begin(SetIterator *iterator, void **slot) {
  while (!*slot)
    ++slot;
  iterator->NodePtr = static_cast<Set::Node *>(*slot);
}

void hooked::beginBase(SetIterator *iterator, void **slot) {
  begin(iterator, slot);
}

void hooked::advance(SetIterator *iterator) {
  begin(iterator, static_cast<void **>(iterator->NodePtr->getNextInBucket()) + 1);
}

} // namespace tenon::tool
