// The program's `malloc` and `operator new`.
//
// A compile makes millions of small blocks on one thread, and then ends. So a small block comes
// from a list that its thread keeps for its size, with no lock and no header. Its page tells its
// size, and keeps that size for good. A larger block is a run of pages from the pool.
//
// A freed block waits with the others of its page, and the thread's list is refilled from one page
// at a time. Blocks that are made together then lie together, however long the optimiser has run.
// Only the thread that began a page touches its list; another thread keeps what it frees for
// itself.
//
// The C library's allocator serves the rest: huge blocks, unusual alignments, and everything once
// the pool is full. A block's address tells whose it is.
#include "tool/heap/page_pool.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <malloc.h>
#include <mutex>
#include <new>
#include <utility>

// NOLINTBEGIN(bugprone-reserved-identifier): the C library's other names for its own functions.
extern "C" void *__libc_malloc(size_t bytes);
extern "C" void *__libc_calloc(size_t count, size_t bytes);
extern "C" void *__libc_realloc(void *block, size_t bytes);
extern "C" void __libc_free(void *block);
// NOLINTEND(bugprone-reserved-identifier)

namespace tenon::tool {
namespace {

/// The sizes of small blocks are multiples of the grain, and a size's class is its count of grains.
constexpr size_t grain = alignof(std::max_align_t);
/// Up to here each class is used. From here on, sizes are rounded up to a coarse step.
constexpr size_t mostFineBytes = 1024;
constexpr size_t coarseStep = 256;
constexpr size_t mostSmallBytes = 3072;
/// The C library gives a longer block back to the kernel when it is freed.
constexpr size_t mostPooledBytes = size_t{16} << 20;

struct FreeBlock {
  FreeBlock *next;
};

/// Pages are named by their places in the pool.
using PageNumber = uint32_t;
constexpr PageNumber noPage = PagePool::capacityPages;

struct Page {
  /// Of the blocks that begin in the page.
  FreeBlock *freed;
  PageNumber nextWithFreed;
  uint32_t thread : 24;
  /// Zero for a page that holds no small blocks.
  uint32_t sizeClass : 8;
};

/// What a thread has of one class.
struct Supply {
  FreeBlock *ready = nullptr;
  PageNumber current = noPage;
  PageNumber firstWithFreed = noPage;
};

constinit PagePool pool;
constinit std::mutex poolLock;
constinit std::array<Page, PagePool::capacityPages> pageTable{};
constinit std::atomic<uint32_t> threadCount = 0;
/// Zero until the thread begins a page.
constinit thread_local uint32_t thisThread = 0;
constinit thread_local std::array<Supply, mostSmallBytes / grain + 1> supplies{};
constinit thread_local volatile bool isUsingPool = false;

/// Before LLVM's constructors allocate.
[[gnu::constructor(101)]] void reservePool() {
  pool.reserve();
}

/// Does nothing in the report of a crash that came while this thread had the pool.
template <typename Use> void usePool(Use use) {
  if (isUsingPool)
    return;
  isUsingPool = true;
  {
    const std::lock_guard lock(poolLock);
    use();
  }
  isUsingPool = false;
}

void *takePages(size_t pages) {
  void *run = nullptr;
  usePool([&] { run = pool.take(pages); });
  return run;
}

[[gnu::noinline]] void givePagesBack(void *run) {
  usePool([&] { pool.giveBack(run); });
}

/// Returns the first block of a new run, and makes the others ready.
[[gnu::noinline]] void *allocateInNewRun(size_t sizeClass) {
  const size_t bytes = sizeClass * grain;
  const size_t pages = bytes <= mostFineBytes ? 2 : bytes / coarseStep;
  char *run = static_cast<char *>(takePages(pages));
  if (!run)
    return __libc_malloc(bytes);
  if (thisThread == 0)
    thisThread = ++threadCount;
  Supply &supply = supplies[sizeClass];
  supply.current = pool.pageOf(run);
  std::fill_n(&pageTable[supply.current], pages,
              Page{nullptr, noPage, thisThread, static_cast<uint32_t>(sizeClass)});
  for (size_t index = pages * PagePool::pageBytes / bytes - 1; index > 0; --index)
    supply.ready = new (run + index * bytes) FreeBlock{supply.ready};
  return run;
}

[[gnu::always_inline]] inline void *allocateSmall(size_t sizeClass) {
  Supply &supply = supplies[sizeClass];
  FreeBlock *block = supply.ready;
  if (!block) [[unlikely]] {
    if (supply.firstWithFreed == noPage)
      return allocateInNewRun(sizeClass);
    Page &page = pageTable[supply.firstWithFreed];
    supply.current = std::exchange(supply.firstWithFreed, page.nextWithFreed);
    block = std::exchange(page.freed, nullptr);
  }
  supply.ready = block->next;
  return block;
}

[[gnu::always_inline]] inline void deallocateSmall(void *block, PageNumber number) {
  Page &page = pageTable[number];
  Supply &supply = supplies[page.sizeClass];
  if (number == supply.current || page.thread != thisThread) {
    supply.ready = new (block) FreeBlock{supply.ready};
    return;
  }
  if (!page.freed)
    page.nextWithFreed = std::exchange(supply.firstWithFreed, number);
  page.freed = new (block) FreeBlock{page.freed};
}

[[gnu::noinline]] void *allocateUncommon(size_t bytes) {
  if (bytes <= mostSmallBytes)
    return allocateSmall(bytes == 0 ? 1 : __builtin_align_up(bytes, coarseStep) / grain);
  void *run = bytes <= mostPooledBytes ? takePages((bytes - 1) / PagePool::pageBytes + 1) : nullptr;
  return run ? run : __libc_malloc(bytes);
}

[[gnu::always_inline]] inline void *allocate(size_t bytes) {
  if (bytes - 1 < mostFineBytes) [[likely]]
    return allocateSmall((bytes + grain - 1) / grain);
  return allocateUncommon(bytes);
}

[[gnu::always_inline]] inline void *allocateAligned(size_t bytes, std::align_val_t alignment) {
  const auto boundary = static_cast<size_t>(alignment);
  return boundary <= grain ? allocate(bytes) : memalign(boundary, bytes);
}

[[gnu::always_inline]] inline void deallocate(void *block) {
  if (!pool.holds(block)) [[unlikely]] {
    if (block)
      __libc_free(block);
  } else if (pageTable[pool.pageOf(block)].sizeClass != 0) [[likely]] {
    deallocateSmall(block, pool.pageOf(block));
  } else {
    givePagesBack(block);
  }
}

size_t bytesOfPooled(const void *block) {
  const size_t sizeClass = pageTable[pool.pageOf(block)].sizeClass;
  return sizeClass ? sizeClass * grain : pool.bytesOf(block);
}

/// The program has no exceptions, so a handler can only end it.
void *orEnd(void *block) {
  if (block) [[likely]]
    return block;
  if (const std::new_handler handler = std::get_new_handler())
    handler();
  std::abort();
}

} // namespace
} // namespace tenon::tool

extern "C" {

void *malloc(size_t bytes) noexcept {
  return tenon::tool::allocate(bytes);
}

void free(void *block) noexcept {
  tenon::tool::deallocate(block);
}

void *calloc(size_t count, size_t each) noexcept {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, each, &bytes) || bytes > tenon::tool::mostPooledBytes)
    return __libc_calloc(count, each);
  void *block = tenon::tool::allocate(bytes);
  return block ? std::memset(block, 0, bytes) : nullptr;
}

void *realloc(void *block, size_t bytes) noexcept {
  using namespace tenon::tool;
  if (!pool.holds(block))
    return block ? __libc_realloc(block, bytes) : allocate(bytes);
  const size_t held = bytesOfPooled(block);
  if (bytes <= held && bytes >= held / 2)
    return block;
  void *moved = allocate(bytes);
  if (moved) {
    std::memcpy(moved, block, std::min(bytes, held));
    deallocate(block);
  }
  return moved;
}

size_t malloc_usable_size(void *block) noexcept {
  if (tenon::tool::pool.holds(block))
    return tenon::tool::bytesOfPooled(block);
  static const auto ofLibrary =
      reinterpret_cast<size_t (*)(void *)>(dlsym(RTLD_NEXT, "malloc_usable_size"));
  return ofLibrary(block);
}

} // extern "C"

// The forms that Clang and LLVM use most. The C++ library's own call these, or `malloc` and `free`.

void *operator new(size_t bytes) {
  return tenon::tool::orEnd(tenon::tool::allocate(bytes));
}

void *operator new(size_t bytes, std::align_val_t alignment, const std::nothrow_t &) noexcept {
  return tenon::tool::allocateAligned(bytes, alignment);
}

void operator delete(void *block) noexcept {
  tenon::tool::deallocate(block);
}

void operator delete(void *block, size_t /*bytes*/) noexcept {
  tenon::tool::deallocate(block);
}

void operator delete(void *block, size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  tenon::tool::deallocate(block);
}
