// Clang makes a lambda __thiscall even where its first parameter is an explicit object of any size.
// RUN: %check-win32 %s -std=c++23
#include "trace.h"

template <typename... Parts> struct Overloaded : Parts... {
  using Parts::operator()...;
};

struct Anything {
  template <typename T> Anything(T) {}
  double weight = 2.5;
};

int main() {
  const auto factorial = [](this auto self, int n) -> int { return n < 2 ? 1 : n * self(n - 1); };
  CHECK(factorial(4) == 24);
  const double scale = 0.5, offset = 1;
  const auto wide = [scale = scale, offset = offset](this auto self, int n) -> double {
    return n == 0 ? offset : scale * self(n - 1);
  };
  CHECK(wide(2) == 0.25);
  CHECK([](this Anything self, int n) { return self.weight * n; }(2) == 5);
  const Overloaded both{[](this auto self, long long n) -> int { return self("") + int(n); },
                        [](const char *) { return 1; }};
  CHECK(both(2LL) == 3);
  {
    const auto owning = [held = Traced(1)](this auto self, int n) { return Traced(held.id + n); };
    CHECK(owning(1).id == 2);
  }
  CHECK(traced("+1 c1 +2 -1 -2 -1"));
}
