// A builtin that cannot be compiled is an error at its call.
// RUN: not %cc -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not %cc -c %s -o %t.o -DASSEMBLY 2>&1 | FileCheck %s --check-prefix=ASSEMBLY
#include <immintrin.h>

#ifndef ASSEMBLY
// CHECK-DAG: errors.c:[[#@LINE+1]]:{{[0-9]+}}: error: '__builtin_ia32_pdep_si' needs target feature bmi2
unsigned builtin(unsigned x) {
  return __builtin_ia32_pdep_si(x, x);
}

// CHECK-DAG: errors.c:[[#@LINE+1]]:{{[0-9]+}}: error: always_inline function '_mm_hadd_ps' requires target feature 'sse3'
__m128 wrapped(__m128 x) {
  return _mm_hadd_ps(x, x);
}

// CHECK-DAG: errors.c:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}}cannot compile the builtin '__builtin_os_log_format'
void unknown(void *buffer) {
  __builtin_os_log_format(buffer, "text");
}
#else
void misspelt(void) {
  __asm__("nop\n"
          // ASSEMBLY: errors.c:[[#@LINE+1]]:{{[0-9]+}}: error: invalid instruction mnemonic 'nope'
          "nope\n");
}
#endif
