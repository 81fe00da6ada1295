// Control Flow Guard checks the same calls as Clang's, and lists the same targets.
// DEFINE: %{summary} = summary() { llvm-objdump -dr "$1" | \
// DEFINE:   awk '/>:$/ { name = $2 } /guard_[a-z]*_icall/ && name ~ /probe/ { print name, $NF }' | sort; \
// DEFINE:   llvm-readobj --symbols "$1" | grep -A1 'Name: @feat.00' | tail -1; \
// DEFINE:   "${@:2}" -S -o - | awk '/\.section/ { table = $2 } /\.symidx/ { sub(/[0-9_]+$/, "", $2); \
// DEFINE:     if ($2 ~ /probe|ehgcr|cfgsj/) print table, $2 }' | sort; }
// DEFINE: %{same} = same() { for flag in -cfguard -cfguard-no-checks -ehcontguard; do \
// DEFINE:   for level in -O0 -O2; do for compiler in 1 2; do \
// DEFINE:     line="${!compiler} $level -Xclang $flag %s"; $line -c -o %t.obj || return; \
// DEFINE:     summary %t.obj $line > %t.$compiler; done; \
// DEFINE:   diff %t.1 %t.2 && grep -q '\.g' %t.1 || return; done; done; }
// RUN: %{summary}; %{same}
// RUN: same "%cxx-win" "%clangxx-win" && same "%cxx-win32" "%clangxx-win32"
//
// Wine enforces nothing, so the program puts its own check in the system's place.
// RUN: %check-microsoft %s -DRUNS -Xclang -cfguard -Xclang -ehcontguard -Wl,/guard:cf,/guard:ehcont
// RUN: %check-microsoft %s -DRUNS -Xclang -cfguard -Wl,/guard:cf -O2 -flto
#include "check.h"

#include <setjmp.h>

#define PROBE extern "C" __declspec(noinline)

int calls;
PROBE void probeTaken() {
  ++calls;
}
PROBE void probeOnlyCalled() {
  calls += 2;
}
void (*volatile pointer)() = probeTaken;

struct Base {
  virtual void probeVirtual() { calls += 3; }
} object;
Base *volatile objectPointer = &object;
void (Base::*volatile member)() = &Base::probeVirtual;

PROBE void probeChecked() {
  pointer();
  objectPointer->probeVirtual();
}
PROBE __declspec(guard(nocf)) void probeExempt() {
  pointer();
  objectPointer->probeVirtual();
}
__forceinline __declspec(guard(nocf)) void exemptWhenInlined() {
  pointer();
}
__forceinline void checkedWhenInlined() {
  pointer();
}
PROBE void probeInlinesExempt() {
  exemptWhenInlined();
}
PROBE __declspec(guard(nocf)) void probeInlinesChecked() {
  checkedWhenInlined();
}
PROBE void probeGuarded() {
  __try {
    probeOnlyCalled();
    pointer();
  } __except (1) {
    calls = -1;
  }
}
PROBE void probeCatches() {
  try {
    throw 1;
  } catch (int) {
    ++calls;
  }
}
PROBE void probeJumps() {
  jmp_buf place;
  if (!setjmp(place))
    longjmp(place, 1);
}

#ifdef RUNS
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

extern "C" IMAGE_DOS_HEADER __ImageBase;
extern "C" void *__guard_check_icall_fptr, *__guard_dispatch_icall_fptr;

extern "C" {
void *volatile lastTarget;
volatile int checks;
}

// The system's check keeps every register.
#ifdef _WIN64
__attribute__((naked)) static void check() {
  __asm__("movq %rax, lastTarget(%rip); incl checks(%rip); jmpq *%rax");
}
void **const hook = &__guard_dispatch_icall_fptr;
#else
__attribute__((naked)) static void check() {
  __asm__("movl %ecx, _lastTarget; incl _checks; retl");
}
void **const hook = &__guard_check_icall_fptr;
#endif

static bool isValidTarget(const void *function) {
  const char *image = (const char *)&__ImageBase;
  const auto *headers = (const IMAGE_NT_HEADERS *)(image + __ImageBase.e_lfanew);
  // The table, its length and the flags follow one another in the load configuration.
  const auto *guard =
      (const size_t *)(image + headers->OptionalHeader.DataDirectory[10].VirtualAddress) +
      (sizeof(size_t) == 4 ? 20 : 16);
  const size_t stride = 4 + ((DWORD)guard[2] >> 28);
  for (size_t index = 0; index < guard[1]; ++index)
    if (image + *(const DWORD *)(guard[0] + index * stride) == function)
      return true;
  return false;
}

static int checksIn(void (*function)()) __attribute__((guard(nocf)));
static int checksIn(void (*function)()) {
  checks = 0;
  function();
  CHECK(checks == 0 || isValidTarget(lastTarget));
  return checks;
}

int main() {
  DWORD before;
  CHECK(VirtualProtect(hook, sizeof *hook, PAGE_READWRITE, &before));
  *(void *volatile *)hook = (void *)check;
  CHECK(checksIn(probeChecked) == 2 && calls == 4);
  CHECK(checksIn(probeExempt) == 0 && checksIn(probeInlinesExempt) == 0);
  CHECK(checksIn(probeInlinesChecked) == 1 && lastTarget == probeTaken);
  CHECK(checksIn(probeGuarded) == 1);
  // One check is of the pointer, and one is in the thunk that it points to.
  CHECK(checksIn([] { (objectPointer->*member)(); }) == 2);
  CHECK(checksIn(probeCatches) == 0 && checksIn(probeJumps) == 0 && calls == 17);
  CHECK(!isValidTarget((char *)probeTaken + 1));
}
#endif
