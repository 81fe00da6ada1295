// The flags with which Debian hardens its packages have their effects in the baseline back end.
//
// RUN: %cc -fstack-protector-strong -fstack-clash-protection -fcf-protection -Rpass=baseline \
// RUN:   -fno-caret-diagnostics -c %s -o %t.o 2>&1 | grep 'compiled this file'
// RUN: %cc %t.o -o %t && %t fit && %t probe && %t grow
// RUN: not --crash %t smash 2>&1 | grep 'stack smashing detected'
//
// Without the flag, the same frames jump over the gap.
// RUN: %cc %s -o %t.plain && not %t.plain probe && not %t.plain grow
//
// RUN: llvm-readelf -n %t.o | grep 'x86 feature: IBT, SHSTK'
// RUN: objdump -d --no-show-raw-insn %t.o | FileCheck %s
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { page = 4096, stackSize = 4 * page, jump = 8 * page };

// CHECK-LABEL: <fill>:
// CHECK-NEXT: endbr64
void fill(char *bytes, size_t count) {
  memset(bytes, 'x', count);
}

/// The array lies above the other variable, which an overrun therefore spares.
static void overrun(size_t count) {
  char bytes[16];
  long after = 1;
  fill(bytes, count);
  if (after != 1)
    _exit(2);
}

static void largeFrame(void) {
  char bytes[jump];
  fill(bytes, 1);
}

static void growingFrame(void) {
  volatile int size = jump;
  char bytes[size];
  fill(bytes, 1);
}

static void noticeGap(int signal) {
  _exit(signal == SIGSEGV ? 0 : 3);
}

/// Runs `function` on a small stack that has one forbidden page below it, and memory below that.
static int runAboveGap(void (*function)(void)) {
  static char handlerStack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = handlerStack, .ss_size = sizeof handlerStack}, NULL);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = noticeGap, .sa_flags = SA_ONSTACK}, NULL);
  char *memory =
      mmap(NULL, 2 * jump + stackSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(memory + 2 * jump - page, page, PROT_NONE);
  ucontext_t outer, inner;
  getcontext(&inner);
  inner.uc_stack = (stack_t){.ss_sp = memory + 2 * jump, .ss_size = stackSize};
  inner.uc_link = &outer;
  makecontext(&inner, function, 0);
  swapcontext(&outer, &inner);
  return 1;
}

// CHECK-LABEL: <targets>:
// CHECK: call
// CHECK-NEXT: endbr64
// CHECK: notrack jmp *
int targets(jmp_buf place) {
  switch (setjmp(place)) {
  case 0:
    return 5;
  case 1:
    return 3;
  case 2:
    return 9;
  case 3:
    return 4;
  }
  return 0;
}

int main(int count, char **words) {
  if (strcmp(words[1], "probe") == 0)
    return runAboveGap(largeFrame);
  if (strcmp(words[1], "grow") == 0)
    return runAboveGap(growingFrame);
  overrun(strcmp(words[1], "smash") == 0 ? 32 : 16);
}
