// Finds which functions the training reaches, so that BOLT need instrument only those.
// Instrumenting the rest too would take three times the memory.
//
// TENON_SURVEY names a file with a byte for each address of the program, which all runs share. Each
// function that is marked there begins with a breakpoint, whose first hit clears the mark.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these names.
extern unsigned char __executable_start[], etext[];
int __real_sigaction(int signal, const struct sigaction *action, struct sigaction *previous);

/// Keeps LLVM's crash handler away from the breakpoints.
int __wrap_sigaction(int signal, const struct sigaction *action, struct sigaction *previous) {
  return __real_sigaction(signal, signal == SIGTRAP ? NULL : action, previous);
}
// NOLINTEND(bugprone-reserved-identifier)

enum { breakpoint = 0xcc };
/// Both are indexed by address.
static unsigned char *marks, *replacedBytes;

static void noteFunction(int signal, siginfo_t *origin, void *context) {
  (void)signal, (void)origin;
  const greg_t address = --((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  *(unsigned char *)address = replacedBytes[address]; // NOLINT(performance-no-int-to-ptr)
  marks[address] = 0;
}

__attribute__((constructor(101))) static void setBreakpoints(void) {
  const char *path = getenv("TENON_SURVEY");
  const size_t end = (uintptr_t)etext;
  const int access = PROT_READ | PROT_WRITE;
  marks = mmap(NULL, end, access, MAP_SHARED, path ? open(path, O_RDWR | O_CLOEXEC) : -1, 0);
  replacedBytes = mmap(NULL, end, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const struct sigaction action = {.sa_sigaction = noteFunction, .sa_flags = SA_SIGINFO};
  if (marks == MAP_FAILED || replacedBytes == MAP_FAILED ||
      __real_sigaction(SIGTRAP, &action, NULL) != 0)
    err(EXIT_FAILURE, "cannot survey the functions");
  // There may be a gap between the constants and the code.
  unsigned char *first = __executable_start;
  while (first != etext && !marks[(uintptr_t)first])
    ++first;
  first = __builtin_align_down(first, sysconf(_SC_PAGESIZE));
  if (mprotect(first, etext - first, access | PROT_EXEC) != 0)
    err(EXIT_FAILURE, "cannot set breakpoints");
  marks[(uintptr_t)noteFunction] = 0;
  for (unsigned char *code = first; code != etext; ++code)
    if (marks[(uintptr_t)code]) {
      replacedBytes[(uintptr_t)code] = *code;
      *code = breakpoint;
    }
}
