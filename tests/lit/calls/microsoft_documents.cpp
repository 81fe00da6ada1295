// Calls that Clang makes otherwise than Microsoft's documents or the standard say. Each function is
// called through the type that puts its arguments in the documented places.
// RUN: %check-microsoft %s
#include "check.h"

using Vector = float __attribute__((vector_size(16)));
using Wide = double __attribute__((vector_size(32)));

template <typename Function, typename Actual> Function *as(Actual *function) {
  void *volatile hidden = (void *)function;
  return (Function *)hidden;
}

static const void *latest;
struct Tracked {
  Tracked(float value) : lanes{value} { latest = this; }
  Tracked(const Tracked &other) : lanes(other.lanes) { latest = this; }
  ~Tracked() { CHECK(latest == this); }
  Vector lanes;
};
__attribute__((noinline)) float __vectorcall first(Tracked tracked) {
  CHECK(latest == &tracked);
  return tracked.lanes[0];
}

struct Mixed {
  float real;
  int whole;
};
int __vectorcall mixed(Mixed value, float next) {
  return value.real * 100 + value.whole * 10 + next;
}

#ifdef _WIN64
struct Open {
  int length;
  char text[];
};
int open(Open value) {
  return value.length;
}
double wide(Wide value, int next) {
  return value[3] * 10 + next;
}
struct Large {
  long long words[2];
};
struct Pair {
  double low, high;
};
Large __vectorcall crowded(double, double, double, double, int, double sixth, Pair pair) {
  return {(long long)(sixth * 100 + pair.low * 10 + pair.high)};
}
#endif

int main() {
  CHECK(first(7) == 7);
  CHECK(as<int __vectorcall(long long, float)>(mixed)(2LL << 32 | 0x3f800000, 3) == 123);
#ifdef _WIN64
  CHECK(as<int(int)>(open)(5) == 5);
  Wide lanes = {0, 0, 0, 1};
  CHECK(as<double(Wide *, int)>(wide)(&lanes, 2) == 12);
  CHECK(as<decltype(crowded)>(crowded)(0, 0, 0, 0, 0, 1, {2, 3}).words[0] == 123);
#endif
}
