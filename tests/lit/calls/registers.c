// Calls that use registers outside the C convention: preserve_none, a static chain, an interrupt.
// RUN: %mix-x86_64 %s
#include "check.h"

struct Large {
  long long parts[4];
};
struct Pair {
  long long first, second;
};
__attribute__((preserve_none)) long long step(int left, int b, int c, int d, int e,
                                              struct Pair pair, double real, int g, int h);
struct Large viaChain(int a, double b, ...);
extern void *seenChain;

#if HALF == 1
void *seenChain;
__attribute__((preserve_none)) long long step(int left, int b, int c, int d, int e,
                                              struct Pair pair, double real, int g, int h) {
  return left + b + c + d + e + pair.first * pair.second + (int)real + g * h;
}

__attribute__((used)) struct Large afterChain(int a, double b, ...) {
  __builtin_va_list rest;
  __builtin_va_start(rest, b);
  return (struct Large){{a, b, __builtin_va_arg(rest, struct Large).parts[3]}};
}
__asm__(".text\n.globl viaChain\nviaChain: movq %r10, seenChain(%rip)\njmp afterChain");
#else
struct InterruptFrame {
  unsigned long long ip, cs, flags, sp, ss;
};
static unsigned long long seenCode, seenFlags;

__attribute__((interrupt, target("general-regs-only"))) static void
handler(volatile struct InterruptFrame *frame, unsigned long long code) {
  seenCode = code;
  seenFlags = frame->flags;
  frame->flags ^= 1;
}

/// Pushes what the processor would, with the carry flag set, and returns that flag afterwards.
static int interrupt(void) {
  int carry;
  __asm__ volatile("movq %%rsp, %%rdx; subq $128, %%rsp; andq $-16, %%rsp\n"
                   "movq %%ss, %%rax; pushq %%rax; pushq %%rdx; stc; pushfq\n"
                   "movq %%cs, %%rax; pushq %%rax; leaq 1f(%%rip), %%rax; pushq %%rax\n"
                   "pushq $42; jmp *%1\n1:"
                   : "=@ccc"(carry)
                   : "c"(handler)
                   : "rax", "rdx", "memory");
  return carry;
}

int main(void) {
  CHECK(step(1, 2, 3, 4, 5, (struct Pair){10, 20}, 6.5, 100, 30) == 3221);
  int frame;
  const struct Large large =
      __builtin_call_with_static_chain(viaChain(1, 2.0, (struct Large){{0, 0, 0, 3}}), &frame);
  CHECK(seenChain == &frame && large.parts[0] == 1 && large.parts[1] == 2 && large.parts[2] == 3);
  CHECK(interrupt() == 0 && seenCode == 42 && (seenFlags & 1));
}
#endif
