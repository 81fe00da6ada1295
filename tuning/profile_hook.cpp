// Lets the instrumented program write its profile, although Tenon never leaves by `exit`.
#include <link.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names.
extern "C" [[noreturn]] void __real__Exit(int status);

/// BOLT points the program's finaliser at its own code. In the tuned program it is empty again.
extern "C" [[noreturn]] void __wrap__Exit(int status) {
  for (const ElfW(Dyn) *entry = _DYNAMIC; entry->d_tag != DT_NULL; ++entry)
    if (entry->d_tag == DT_FINI)
      reinterpret_cast<void (*)()>(entry->d_un.d_ptr)(); // NOLINT(performance-no-int-to-ptr)
  __real__Exit(status);
}
// NOLINTEND(bugprone-reserved-identifier)
