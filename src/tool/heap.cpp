// Puts the program's heap on transparent huge pages.
#include <mimalloc.h>
#include <sys/mman.h>

namespace {

/// A compile wanders all over its syntax tree, and small pages cost it a tenth of its time in
/// faults and TLB misses. This runs before LLVM's constructors allocate. If it fails, or when the
/// arena is full, mimalloc maps ordinary pages.
[[gnu::constructor(101)]] void offerHugePages() {
  // Huge pages are never given back, so a larger arena would cost too much memory.
  constexpr size_t size = size_t{128} << 20;
  // mimalloc aligns its segments to their size.
  constexpr size_t alignment = size_t{64} << 20;
  void *mapped = mmap(nullptr, size + alignment, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED)
    return;
  char *start = static_cast<char *>(__builtin_align_up(mapped, alignment));
  madvise(start, size, MADV_HUGEPAGE);
  mi_manage_os_memory(start, size, /*is_committed=*/true, /*is_large=*/false, /*is_zero=*/true,
                      /*numa_node=*/-1);
}

} // namespace
