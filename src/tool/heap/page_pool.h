// The pages of the program's heap: one range of addresses, handed out in runs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tenon::tool {

/// Freed runs merge with their neighbours, so the back end can reuse what the syntax tree held.
/// Nothing goes back to the kernel. The caller sees to it that one thread uses the pool at a time.
class PagePool {
public:
  static constexpr size_t pageBytes = 4096;
  static constexpr size_t capacityPages = (size_t{512} << 20) / pageBytes;

  /// Until this has succeeded, the pool holds no address and gives no page.
  void reserve();

  bool holds(const void *address) const { return offsetOf(address) < reservedBytes_; }
  size_t pageOf(const void *address) const { return offsetOf(address) / pageBytes; }
  /// Of a run that is taken.
  size_t bytesOf(const void *run) const { return ends_[pageOf(run)].pages * pageBytes; }

  /// Returns null when the pool is full.
  void *take(size_t pages);
  void giveBack(void *run) { release(pageOf(run), ends_[pageOf(run)].pages); }

private:
  /// What is known at the first and at the last page of each run.
  struct End {
    uint32_t pages : 31;
    uint32_t isFree : 1;
  };
  /// Lies at the start of a free run, and links it with those of about its length.
  struct FreeRun {
    FreeRun *next;
    FreeRun **link;
  };

  uintptr_t offsetOf(const void *address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start_);
  }
  FreeRun *runAt(size_t page) const {
    return reinterpret_cast<FreeRun *>(start_ + page * pageBytes);
  }
  void mark(size_t first, End end) { ends_[first] = ends_[first + end.pages - 1] = end; }
  FreeRun *findFree(size_t pages) const;
  void addFree(size_t first, size_t pages);
  void removeFree(size_t first);
  void release(size_t first, size_t pages);
  bool grow(size_t pages);
  /// These have the kernel supply the pages at the frontier, and return how many.
  size_t fetchBatch();
  size_t fetchHugePage();

  char *start_ = nullptr;
  size_t reservedBytes_ = 0;
  /// The pages from here on have never been used.
  size_t frontier_ = 0;
  bool areHugePagesSlow_ = false;
  /// One bit for each list that has a run.
  uint64_t filledLists_ = 0;
  std::array<FreeRun *, 64> lists_{};
  std::array<End, capacityPages> ends_{};
};

} // namespace tenon::tool
