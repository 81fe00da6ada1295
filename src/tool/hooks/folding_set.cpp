// The hash table behind llvm::FoldingSet, in which Clang keeps each type and specialisation once.
//
// LLVM's table keeps no hashes, so it describes a node afresh whenever a search passes it and
// whenever the table grows. That is nearly a tenth of a C++ compile. This one probes an array of
// hashes, and looks at a node only when its hash is the one sought.
//
//   Buckets ─► │ NumBuckets nodes, null where there is none │ end │ NumBuckets hashes │ used │
//
// A node's own link points to its bucket, which is all that removing and iterating need. The
// "position" that a failed search gives is the hash, so it never goes stale.
//
// Some function types and selection nodes are inserted under a description that is not quite their
// own. LLVM's table finds those only by luck until it next grows, so nothing can rely on finding
// them. Here a search that meets one moves it to its own hash, lest they pile up.
#include "base/check.h"
#include "lower/hooks/hook.h"

#include "llvm/ADT/FoldingSet.h"
#include "llvm/Support/MemAlloc.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace tenon::tool {
namespace {

using Set = llvm::FoldingSetBase;
using Node = Set::Node;
using Info = Set::FoldingSetInfo;
using Iterator = llvm::FoldingSetIteratorImpl;

/// No node has either of these for its hash.
constexpr uint32_t neverUsed = 0, vacated = 1;
constexpr unsigned fewestBuckets = 8;

/// Most sets stay empty, and they all share this table.
struct {
  void *nodes[2] = {nullptr, &nodes};
  uint32_t hash = neverUsed;
  uint32_t used = 0;
} constinit noTable;
void *const endMark = &noTable.nodes;

uint32_t storable(unsigned hash) {
  return std::max(hash, vacated + 1);
}

uint32_t *hashesOf(const Set &set) {
  return reinterpret_cast<uint32_t *>(set.Buckets + set.NumBuckets + 1);
}

/// How many buckets hold a node, or did.
uint32_t &usedOf(const Set &set) {
  return hashesOf(set)[set.NumBuckets];
}

void startEmpty(Set &set) {
  set.Buckets = noTable.nodes;
  set.NumBuckets = 1;
  set.NumNodes = 0;
}

void freeTable(void **buckets) {
  if (buckets != noTable.nodes)
    std::free(static_cast<void *>(buckets));
}

/// The table is at most half full with that many nodes.
void startTable(Set &set, unsigned nodes) {
  set.NumBuckets = std::max(std::bit_ceil(2 * nodes), fewestBuckets);
  set.Buckets = static_cast<void **>(
      llvm::safe_calloc(size_t{set.NumBuckets} + 1, sizeof(void *) + sizeof(uint32_t)));
  set.Buckets[set.NumBuckets] = endMark;
  set.NumNodes = 0;
}

void place(Set &set, Node *node, uint32_t hash) {
  uint32_t *hashes = hashesOf(set);
  const unsigned mask = set.NumBuckets - 1;
  unsigned index = hash & mask;
  while (hashes[index] > vacated)
    index = (index + 1) & mask;
  usedOf(set) += hashes[index] == neverUsed;
  hashes[index] = hash;
  set.Buckets[index] = node;
  node->SetNextInBucket(static_cast<void *>(&set.Buckets[index]));
  ++set.NumNodes;
}

void rebuild(Set &set, unsigned nodes) {
  void **oldNodes = set.Buckets;
  const uint32_t *oldHashes = hashesOf(set);
  const unsigned oldSize = set.NumBuckets;
  startTable(set, nodes);
  for (unsigned index = 0; index < oldSize; ++index)
    if (oldNodes[index])
      place(set, static_cast<Node *>(oldNodes[index]), oldHashes[index]);
  freeTable(oldNodes);
}

void moveToNode(Iterator &iterator, void **bucket) {
  while (!*bucket)
    ++bucket;
  iterator.NodePtr = static_cast<Node *>(*bucket);
}

} // namespace

// The build reads each name from its line.
// clang-format off
HOOK("_ZN4llvm14FoldingSetBaseC2Ej", void, constructSet, Set &set, unsigned log2Size)
HOOK("_ZN4llvm14FoldingSetBaseC2EOS0_", void, moveSet, Set &set, Set &from)
HOOK("_ZN4llvm14FoldingSetBaseaSEOS0_", Set &, assignSet, Set &set, Set &from)
HOOK("_ZN4llvm14FoldingSetBaseD2Ev", void, destroySet, Set &set)
HOOK("_ZN4llvm14FoldingSetBase5clearEv", void, clearSet, Set &set)
HOOK("_ZN4llvm14FoldingSetBase7reserveEjRKNS0_14FoldingSetInfoE",
     void, reserveNodes, Set &set, unsigned nodes, const Info &info)
HOOK("_ZN4llvm14FoldingSetBase19FindNodeOrInsertPosERKNS_16FoldingSetNodeIDERPvRKNS0_14FoldingSetInfoE",
     Node *, findNode, Set &set, const llvm::FoldingSetNodeID &id, uintptr_t &position, const Info &info)
HOOK("_ZN4llvm14FoldingSetBase10InsertNodeEPNS0_4NodeEPvRKNS0_14FoldingSetInfoE",
     void, insertNode, Set &set, Node *node, uintptr_t position, const Info &info)
HOOK("_ZN4llvm14FoldingSetBase15GetOrInsertNodeEPNS0_4NodeERKNS0_14FoldingSetInfoE",
     Node *, findOrInsertNode, Set &set, Node *node, const Info &info)
HOOK("_ZN4llvm14FoldingSetBase10RemoveNodeEPNS0_4NodeE", bool, removeNode, Set &set, Node *node)
HOOK("_ZN4llvm22FoldingSetIteratorImplC2EPPv", void, startIterator, Iterator &iterator, void **bucket)
HOOK("_ZN4llvm22FoldingSetIteratorImpl7advanceEv", void, advanceIterator, Iterator &iterator)
// There are no chains to walk, so this one has no definition: a program that used it would not link.
HOOK("_ZN4llvm28FoldingSetBucketIteratorImplC2EPPv", void, startChain, void *iterator, void **bucket)
// clang-format on

void hooked::constructSet(Set &set, unsigned /*log2Size*/) {
  startEmpty(set);
}

void hooked::moveSet(Set &set, Set &from) {
  set.Buckets = from.Buckets;
  set.NumBuckets = from.NumBuckets;
  set.NumNodes = from.NumNodes;
  startEmpty(from);
}

Set &hooked::assignSet(Set &set, Set &from) {
  destroySet(set);
  moveSet(set, from);
  return set;
}

void hooked::destroySet(Set &set) {
  freeTable(set.Buckets);
}

/// A set that is cleared will be filled again, with about as many nodes.
void hooked::clearSet(Set &set) {
  const unsigned used = usedOf(set);
  if (used == 0)
    return;
  freeTable(set.Buckets);
  startTable(set, used);
}

void hooked::reserveNodes(Set &set, unsigned nodes, const Info & /*info*/) {
  if (nodes > std::max(set.NumBuckets / 2, set.NumNodes))
    rebuild(set, nodes);
}

Node *hooked::findNode(Set &set, const llvm::FoldingSetNodeID &id, uintptr_t &position,
                       const Info &info) {
  const unsigned fullHash = id.ComputeHash();
  const uint32_t hash = storable(fullHash), *hashes = hashesOf(set);
  const unsigned mask = set.NumBuckets - 1;
  position = 0;
  for (unsigned index = hash & mask; hashes[index] != neverUsed; index = (index + 1) & mask) {
    if (hashes[index] != hash)
      continue;
    auto *node = static_cast<Node *>(set.Buckets[index]);
    llvm::FoldingSetNodeID scratch;
    if (info.NodeEquals(&set, node, id, fullHash, scratch))
      return node;
    scratch.clear();
    if (const uint32_t own = storable(info.ComputeNodeHash(&set, node, scratch)); own != hash) {
      removeNode(set, node);
      insertNode(set, node, own, info);
      return findNode(set, id, position, info);
    }
  }
  position = hash;
  return nullptr;
}

void hooked::insertNode(Set &set, Node *node, uintptr_t position, const Info & /*info*/) {
  check(position > vacated && position <= UINT32_MAX,
        "a node is inserted where a search has failed");
  if (size_t{usedOf(set) + 1} * 4 > size_t{set.NumBuckets} * 3)
    rebuild(set, set.NumNodes + 1);
  place(set, node, position);
}

Node *hooked::findOrInsertNode(Set &set, Node *node, const Info &info) {
  llvm::FoldingSetNodeID id;
  info.GetNodeProfile(&set, node, id);
  uintptr_t position = 0;
  if (Node *equal = findNode(set, id, position, info))
    return equal;
  insertNode(set, node, position, info);
  return node;
}

bool hooked::removeNode(Set &set, Node *node) {
  auto **bucket = static_cast<void **>(node->getNextInBucket());
  if (!bucket)
    return false;
  check(bucket >= set.Buckets && bucket < set.Buckets + set.NumBuckets && *bucket == node,
        "a node is removed from the set that it is in");
  *bucket = nullptr;
  hashesOf(set)[bucket - set.Buckets] = vacated;
  node->SetNextInBucket(nullptr);
  --set.NumNodes;
  return true;
}

void hooked::startIterator(Iterator &iterator, void **bucket) {
  moveToNode(iterator, bucket);
}

void hooked::advanceIterator(Iterator &iterator) {
  moveToNode(iterator, static_cast<void **>(iterator.NodePtr->getNextInBucket()) + 1);
}

} // namespace tenon::tool
