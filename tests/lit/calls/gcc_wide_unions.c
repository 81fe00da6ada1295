// With AVX, a wide union takes a register only if one vector fills it and nothing else has a class
// there. Clang also gives one to the first two of these.
// RUN: env TENON_TEST_AVX2=1 %mix-gcc-linux %s -mavx -w
#include "check.h"

typedef float Narrow __attribute__((vector_size(16)));
typedef float Wide __attribute__((vector_size(32)));
union __attribute__((aligned(32))) Raised {
  Narrow lanes;
};
union Viewed {
  Wide lanes;
  int bits[8];
};
union Filled {
  Wide lanes;
  float first;
};

union Raised sum(union Raised, union Viewed, union Filled, float);

#if HALF == 1
union Raised sum(union Raised raised, union Viewed viewed, union Filled filled, float last) {
  raised.lanes[3] += viewed.lanes[7] + filled.lanes[7] + last;
  return raised;
}
#else
int main(void) {
  union Raised raised = {{0, 0, 0, 1000}};
  union Viewed viewed = {{0, 0, 0, 0, 0, 0, 0, 200}};
  union Filled filled = {{0, 0, 0, 0, 0, 0, 0, 30}};
  CHECK(sum(raised, viewed, filled, 4).lanes[3] == 1234);
}
#endif
