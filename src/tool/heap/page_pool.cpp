// The pages of the program's heap: one range of addresses, handed out in runs.
//
// A compile wanders all over its syntax tree, and small pages cost it up to a tenth of its time in
// faults and TLB misses. A huge page usually comes ten times as fast as the small pages that it
// stands for. But it comes ten times as slowly when the kernel must first compact memory, or when
// the host of a virtual machine has taken that memory back, and then so will the next. So the pool
// begins with small pages, which it asks for in batches, goes on with huge ones, and gives those up
// at the first that is slow.
#include "tool/heap/page_pool.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <ctime>
#include <sys/mman.h>
#include <sys/resource.h>

namespace tenon::tool {
namespace {

constexpr size_t hugePageBytes = size_t{2} << 20;
constexpr size_t pagesPerHugePage = hugePageBytes / PagePool::pageBytes;
constexpr size_t pagesPerBatch = 32;
/// Enough for a small compile, which one slow huge page would make twice as long.
constexpr size_t firstHugePage = 2 * pagesPerHugePage;
constexpr std::chrono::milliseconds slowHugePage{2};

std::chrono::nanoseconds timeOfThread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Each short length has a list of its own. Longer runs have two lists for each power of two.
size_t listFor(size_t pages) {
  constexpr size_t exactBits = 5;
  const size_t bits = std::bit_width(pages);
  if (bits <= exactBits)
    return pages;
  return (size_t{1} << exactBits) + 2 * (bits - exactBits - 1) + (pages >> (bits - 2) & 1);
}

} // namespace

void PagePool::reserve() {
  constexpr size_t bytes = capacityPages * pageBytes;
  // Under a low limit, the compiler's stack needs the room.
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur < 8 * bytes)
      return;
  void *mapped = mmap(nullptr, bytes + hugePageBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED)
    return;
  start_ = static_cast<char *>(__builtin_align_up(mapped, hugePageBytes));
  reservedBytes_ = bytes;
  // Like all advice here, it may be refused, which costs only time.
  madvise(start_, bytes, MADV_NOHUGEPAGE);
}

void *PagePool::take(size_t pages) {
  FreeRun *run = findFree(pages);
  if (!run && grow(pages))
    run = findFree(pages);
  if (!run)
    return nullptr;
  const size_t first = pageOf(run);
  const size_t spare = ends_[first].pages - pages;
  removeFree(first);
  mark(first, {.pages = static_cast<uint32_t>(pages), .isFree = false});
  if (spare > 0)
    addFree(first + pages, spare);
  return run;
}

/// The newest run of the length's own list may be long enough. Any run of a later list is.
PagePool::FreeRun *PagePool::findFree(size_t pages) const {
  const size_t list = listFor(pages);
  if (FreeRun *newest = lists_[list]; newest && ends_[pageOf(newest)].pages >= pages)
    return newest;
  const uint64_t later = filledLists_ & (~uint64_t{1} << list);
  return later ? lists_[std::countr_zero(later)] : nullptr;
}

void PagePool::addFree(size_t first, size_t pages) {
  mark(first, {.pages = static_cast<uint32_t>(pages), .isFree = true});
  const size_t list = listFor(pages);
  FreeRun *run = runAt(first);
  *run = {.next = lists_[list], .link = &lists_[list]};
  if (run->next)
    run->next->link = &run->next;
  lists_[list] = run;
  filledLists_ |= uint64_t{1} << list;
}

void PagePool::removeFree(size_t first) {
  const FreeRun &run = *runAt(first);
  *run.link = run.next;
  if (run.next)
    run.next->link = run.link;
  if (const size_t list = listFor(ends_[first].pages); !lists_[list])
    filledLists_ &= ~(uint64_t{1} << list);
}

void PagePool::release(size_t first, size_t pages) {
  if (const size_t next = first + pages; next < frontier_ && ends_[next].isFree) {
    removeFree(next);
    pages += ends_[next].pages;
  }
  if (first > 0 && ends_[first - 1].isFree) {
    const size_t before = ends_[first - 1].pages;
    first -= before;
    pages += before;
    removeFree(first);
  }
  addFree(first, pages);
}

bool PagePool::grow(size_t pages) {
  const size_t first = frontier_;
  const size_t freeAtEnd = first > 0 && ends_[first - 1].isFree ? ends_[first - 1].pages : 0;
  const size_t needed = std::max(first - freeAtEnd + pages, first + 1);
  if (needed * pageBytes > reservedBytes_)
    return false;
  while (frontier_ < needed)
    frontier_ += frontier_ >= firstHugePage && !areHugePagesSlow_ ? fetchHugePage() : fetchBatch();
  release(first, frontier_ - first);
  return true;
}

size_t PagePool::fetchBatch() {
  madvise(runAt(frontier_), pagesPerBatch * pageBytes, MADV_POPULATE_WRITE);
  return pagesPerBatch;
}

size_t PagePool::fetchHugePage() {
  const std::chrono::nanoseconds start = timeOfThread();
  madvise(runAt(frontier_), hugePageBytes, MADV_HUGEPAGE);
  madvise(runAt(frontier_), hugePageBytes, MADV_POPULATE_WRITE);
  areHugePagesSlow_ = timeOfThread() - start > slowHugePage;
  return pagesPerHugePage;
}

} // namespace tenon::tool
