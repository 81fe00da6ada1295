// Wide vectors pass between functions with AVX and without it, in a unit that is built without.
// RUN: env TENON_TEST_AVX2=1 %check-x86_64 -w %s
#include "check.h"

#include <immintrin.h>
#include <stdarg.h>

#define AVX __attribute__((target("avx2")))
struct Wrapped {
  AVX Wrapped(__m256 lanes) : lanes(lanes) {}
  __m256 lanes;
};
template <typename T> T same(T value) {
  return value;
}
AVX static float addLast(__m256 first, ...) {
  va_list list;
  va_start(list, first);
  return first[7] + va_arg(list, __m256)[7];
}
__attribute__((target_clones("avx2", "default"))) float twiceLast(__m256 value) {
  return value[7] * 2;
}

AVX static void withAvx() {
  const __m256 two = _mm256_set1_ps(2);
  const auto twice = [](__m256 value) AVX { return _mm256_add_ps(value, value); };
  CHECK(same(Wrapped(twice(two))).lanes[7] == 4);
  CHECK(addLast(two, two) == 4 && twiceLast(two) == 4);
}

int main() {
#ifdef _WIN32
  // Wine runs on the machine's own processor.
  if (!__builtin_cpu_supports("avx2"))
    return 0;
#endif
  withAvx();
}
