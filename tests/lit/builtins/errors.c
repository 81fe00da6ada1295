// A builtin that cannot be compiled is an error at its call.
// RUN: not %cc -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not %cc -c %s -o %t.o -DASSEMBLY 2>&1 | FileCheck %s --check-prefix=ASSEMBLY
#include <immintrin.h>

#ifndef ASSEMBLY
void calls(unsigned bits, __m128 vector, void *buffer) {
  // CHECK: errors.c:[[#@LINE+1]]:10: error: '__builtin_ia32_pdep_si' needs target feature bmi2
  bits = __builtin_ia32_pdep_si(bits, bits);
  // CHECK: errors.c:[[#@LINE+1]]:12: error: {{.*}} '_mm_hadd_ps' requires target feature 'sse3'
  vector = _mm_hadd_ps(vector, vector);
  // CHECK: errors.c:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} the builtin '__builtin___CFStringMakeConstantString'
  buffer = (void *)__builtin___CFStringMakeConstantString("text");
}
#else
void misspelt(void) {
  __asm__("nop\n"
          // ASSEMBLY: errors.c:[[#@LINE+1]]:{{[0-9]+}}: error: invalid instruction mnemonic 'nope'
          "nope\n");
}
#endif
