// A guaranteed tail call uses no stack, whatever form its arguments and its result take.
// RUN: %check %s
#include "check.h"

struct Pair {
  int steps;
  float sum;
};
struct Large {
  long long values[4];
};

static struct Pair countPair(int left, struct Pair pair) {
  if (left == 0)
    return pair;
  __attribute__((musttail)) return countPair(left - 1, (struct Pair){pair.steps + 1, 2});
}

static struct Large makeLarge(int left, long long sum) {
  if (left == 0)
    return (struct Large){{sum, 0, 0, 4}};
  __attribute__((musttail)) return makeLarge(left - 1, sum + 1);
}

#ifdef _WIN32
static long long swapLarge(int left, struct Large first, struct Large second) {
  if (left == 0)
    return first.values[3] * 10 + second.values[3];
  __attribute__((musttail)) return swapLarge(left - 1, second, first);
}
#endif

int main(void) {
  CHECK(countPair(5000000, (struct Pair){0, 0}).steps == 5000000);
  CHECK(makeLarge(5000000, 0).values[0] == 5000000);
#ifdef _WIN32
  CHECK(swapLarge(5000001, (struct Large){{0, 0, 0, 1}}, (struct Large){{0, 0, 0, 2}}) == 21);
#endif
}
