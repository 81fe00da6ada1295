// Asks that the tuned code be read into huge pages, which takes a tenth off a small compile.
//
// Where the file system has them, all compiles then share those pages, and each maps the code in a
// few faults. Copying it to huge pages of its own would cost a compile as much as it saved.
#include <link.h>
#include <sys/mman.h>

namespace {

/// BOLT puts all the code that the training ran, and so this too, in one new segment.
int adviseOwnSegment(dl_phdr_info *program, size_t /*size*/, void * /*cookie*/) {
  const auto here = reinterpret_cast<ElfW(Addr)>(&adviseOwnSegment);
  for (int index = 0; index < program->dlpi_phnum; ++index)
    if (const ElfW(Phdr) &segment = program->dlpi_phdr[index];
        segment.p_type == PT_LOAD && here - segment.p_vaddr < segment.p_memsz)
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      madvise(reinterpret_cast<void *>(segment.p_vaddr), segment.p_memsz, MADV_HUGEPAGE);
  return 1; // The program comes first, and its libraries are of no interest.
}

[[gnu::constructor(101)]] void offerHugePagesToCode() {
  dl_iterate_phdr(adviseOwnSegment, nullptr);
}

} // namespace
