// LLVM cannot compile IEEE's maximum and minimum of a long double, so they are refused.
// RUN: not %cc -c %s -o %t.o 2>&1 | FileCheck %s
typedef long double Pair __attribute__((vector_size(32)));

long double smallest(long double real, Pair *pair) {
  // CHECK: wide_maximum.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_elementwise_minimum'
  real = __builtin_elementwise_minimum(real, real);
  // CHECK: wide_maximum.c:[[@LINE+1]]:{{.*}} the builtin '__builtin_reduce_maximum'
  return real + __builtin_reduce_maximum(*pair);
}
