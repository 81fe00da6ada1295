// Each hardening flag has its effect, and only when it is given.
// RUN: %cc -O2 -D_FORTIFY_SOURCE=2 %s -o %t && not --crash %t 2>&1 | grep 'buffer overflow detected'
// RUN: for flag in -fstack-protector -fstack-protector-strong -fstack-protector-all; do \
// RUN:   %cc $flag %s -o %t && not --crash %t 2>&1 | grep 'stack smashing detected' || exit; done

// RUN: %cc -O2 -S %s -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=endbr64 \
// RUN:   --implicit-check-not=__stack_chk_fail --implicit-check-not='$4096'
// PLAIN: large:

// RUN: %cc -O2 -fcf-protection -c %s -o %t.o && llvm-readelf -n %t.o | grep 'IBT, SHSTK'
// RUN: llvm-objdump -d %t.o | grep endbr64

// RUN: %cc -O2 -fstack-clash-protection -S %s -o - | FileCheck %s --check-prefix=PROBES
// PROBES-LABEL: large:
// PROBES: subq $4096, %rsp

// RUN: %cc -O2 -mretpoline -S %s -o - | grep __llvm_retpoline
// RUN: %cc -O2 -mfunction-return=thunk-extern -S %s -o - | grep __x86_return_thunk
// RUN: %cc -O2 -fzero-call-used-regs=all-gpr -S %s -o - | grep 'xorl.*%%r11d, %%r11d'
// RUN: %cc -O2 -ftrivial-auto-var-init=zero -S %s -o - | grep memset

#include <string.h>

void large(void (*use)(char *)) {
  char buffer[100000];
  use(buffer);
}

int main(int count, char **arguments) {
  char buffer[16];
  memcpy(buffer, "a text that is far too long for the buffer that it is copied into", 60 + count);
  __asm__ volatile("" : : "r"(buffer), "r"(arguments) : "memory");
}
