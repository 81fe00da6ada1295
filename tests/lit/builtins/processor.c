// The x86 builtins whose results depend on the machine, and so cannot be compared with Clang's.
// RUN: %check-linux %s -mxsave -mrdrnd
#include "check.h"

#include <cpuid.h>
#include <x86intrin.h>

int main(void) {
  unsigned eax, ebx, ecx, edx;
  CHECK(__get_cpuid(0, &eax, &ebx, &ecx, &edx));
  __builtin_cpu_init();
  CHECK(__builtin_cpu_is("intel") == (ebx == signature_INTEL_ebx));
  CHECK(__builtin_cpu_is("amd") == (ebx == signature_AMD_ebx));
  CHECK(__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx));
  CHECK(__builtin_cpu_supports("sse2") && __builtin_cpu_supports("x86-64"));
  CHECK(__builtin_cpu_supports("bmi2") == !!(ebx & bit_BMI2));
  CHECK(__builtin_cpu_supports("sha") == !!(ebx & bit_SHA));

  unsigned processor;
  CHECK(__rdtsc() > 0 && __rdtscp(&processor) > 0);
  unsigned long long random = 0;
  while (!_rdrand64_step(&random))
    ;
  CHECK(random != 0);

  // Restoring the SSE state brings back the rounding mode.
  static _Alignas(64) char state[4096];
  CHECK((_xgetbv(0) & 3) == 3);
  _xsave64(state, 2);
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  CHECK(_MM_GET_ROUNDING_MODE() == _MM_ROUND_UP);
  _xrstor64(state, 2);
  CHECK(_MM_GET_ROUNDING_MODE() == _MM_ROUND_NEAREST);
}
