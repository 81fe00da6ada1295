// Signatures that other front ends have got wrong, each called across Tenon and Clang both ways.
// RUN: %mix %s
#include "check.h"

struct TwoDoubles {
  double values[2];
};
struct TwoLongs {
  long long first, second;
};
struct ThreeLongs {
  long long first, second, third;
};

struct TwoDoubles makeDoubles(double first);
long long afterFive(long long a, long long b, long long c, long long d, long long e,
                    struct TwoLongs pair, long long last);
long long callBack(long long (*callback)(struct ThreeLongs));

#if HALF == 1
struct TwoDoubles makeDoubles(double first) {
  return (struct TwoDoubles){{first, first * 2}};
}

// The pair goes wholly on the stack, and `last` takes the register that it left.
long long afterFive(long long a, long long b, long long c, long long d, long long e,
                    struct TwoLongs pair, long long last) {
  CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5);
  return pair.first * 100 + pair.second * 10 + last;
}

long long callBack(long long (*callback)(struct ThreeLongs)) {
  struct ThreeLongs value = {1, 2, 3};
  long long result = callback(value);
  CHECK(value.first == 1);
  return result;
}
#else
static long long digits(struct ThreeLongs value) {
  value.first *= 100;
  return value.first + value.second * 10 + value.third;
}

int main(void) {
  struct TwoDoubles doubles = makeDoubles(1.5);
  CHECK(doubles.values[0] == 1.5 && doubles.values[1] == 3);
  CHECK(afterFive(1, 2, 3, 4, 5, (struct TwoLongs){6, 7}, 8) == 678);
  CHECK(callBack(digits) == 123);
}
#endif
