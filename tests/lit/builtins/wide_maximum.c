// IEEE's maximum and minimum, also of reals that LLVM has no such operation for.
// RUN: %check %s -DREAL='long double'
// RUN: %check-linux %s -DREAL=__float128
// RUN: %check-linux %s -DREAL='long double' -ffp-model=strict
// RUN: %check-linux %s -DREAL=float
#include "check.h"

typedef REAL Real;
typedef Real Pair __attribute__((ext_vector_type(2)));

static int same(Real left, Real right) {
  return left != left ? right != right
                      : left == right && !__builtin_signbit(left) == !__builtin_signbit(right);
}

int main(void) {
  // In rising order, and then one that wins against all.
  static volatile Real values[] = {-__builtin_inf(), -1, -0.0, 0.0, 2, __builtin_inf(),
                                   __builtin_nan("")};
  enum { count = sizeof values / sizeof *values, nan = count - 1 };
  for (int i = 0; i < count; ++i)
    for (int j = 0; j < count; ++j) {
      const Real most = values[i > j ? i : j], least = values[i == nan || j == nan ? nan
                                                              : i < j              ? i
                                                                                   : j];
      CHECK(same(__builtin_elementwise_maximum(values[i], values[j]), most));
      CHECK(same(__builtin_elementwise_minimum(values[i], values[j]), least));
      const Pair pair = {values[i], values[j]}, swapped = {values[j], values[i]};
      CHECK(same(__builtin_elementwise_maximum(pair, swapped)[1], most));
      CHECK(same(__builtin_elementwise_minimum(pair, swapped)[0], least));
      CHECK(same(__builtin_reduce_maximum(pair), most) &&
            same(__builtin_reduce_minimum(pair), least));
    }
}
