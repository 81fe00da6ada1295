// As with GCC, a `target` attribute decides whether a function's wide vectors travel in registers.
// RUN: env TENON_TEST_AVX2=1 %mix-gcc-linux %s
// RUN: not %cxx -DREFUSED -c %s -o %t.o 2>&1 | FileCheck %s
#include "check.h"

#define AVX __attribute__((target("avx")))
using Wide = double __attribute__((vector_size(32)));
struct Wrapped {
  Wide lanes;
};
struct Pad {
  virtual void pad() {}
};
struct Scaler {
  AVX virtual Wide scale(Wide value) = 0;
  virtual Wide negate(Wide value) = 0;
};

AVX Wide add(Wide left, Wrapped right);
AVX Wrapped wrap(Wide lanes);
Wide plain(Wide value);
Scaler *doubler();

#if HALF == 1
AVX Wide add(Wide left, Wrapped right) {
  return left + right.lanes;
}
AVX Wrapped wrap(Wide lanes) {
  return {lanes};
}
Wide plain(Wide value) {
  return value * 3;
}
Scaler *doubler() {
  static struct : Pad, Scaler {
    AVX Wide scale(Wide value) override { return value * 2; }
    AVX Wide negate(Wide value) override { return -value; }
  } object;
  return &object;
}
#else
AVX static void withAvx() {
  const Wide value = {1, 2, 3, 4};
  Wide (*volatile pointer)(Wide, Wrapped) = add;
  CHECK(add(value, wrap(value))[3] == 8 && pointer(value, {value})[3] == 8);
  CHECK(doubler()->scale(value)[3] == 8 && doubler()->negate(value)[3] == -4);
}

int main() {
  withAvx();
  CHECK(plain(Wide{1, 2, 3, 4})[3] == 12);
}
#endif

#ifdef REFUSED
void declaredFirst(Wrapped);
void withoutAvx(Wrapped value) {
  // CHECK: [[#@LINE+1]]:{{.*}}error: this call passes a vector in a register that needs 'avx'
  declaredFirst(value);
}
AVX void declaredFirst(Wrapped) {}
void virtuallyWithoutAvx(Wide value) {
  // CHECK: [[#@LINE+1]]:{{.*}}error: this call passes a vector in a register that needs 'avx'
  doubler()->scale(value);
}
#endif
