// A number converts to an enumeration of bool as it does to bool.
// RUN: %check %s -std=c++20
// RUN: for use in 'if constexpr (on == Power::On) {}' 'enum { Value = int(on) }' 'Choice<on> chosen'; do \
// RUN:   not %cxx -std=c++20 "-DSETTLED=$use" -c %s -o %t.o 2>&1 | grep 'this constant depends' || exit; done
#include "check.h"

namespace inner {
enum class Opaque : bool;
constexpr Opaque set = static_cast<Opaque>(0.5);
} // namespace inner
static_assert(static_cast<bool>(inner::set));

enum class Power : bool { Off, On };
enum Plain : bool { No, Yes };

template <Power> struct Choice {};
struct Holder {
  static constexpr Power power = static_cast<Power>(0.5);
  static constexpr int number = static_cast<int>(power);
};

int main() {
  volatile double half = 0.5, zero = 0;
  volatile int even = 2;
  volatile long long high = 1LL << 40;
  CHECK(static_cast<Power>(half) == Power::On && static_cast<Power>(zero) == Power::Off);
  CHECK(static_cast<Power>(even) == Power::On && Plain(high) == Yes && Plain(half) == Yes);
  CHECK(static_cast<Power>(0.5) == Power::On && static_cast<Power>(2) == Power::On);
  static Power folded = static_cast<Power>(0.5);
  CHECK(folded == Power::On && Holder::number == 1);
#ifdef SETTLED
  constexpr Power on = static_cast<Power>(0.5);
  SETTLED;
#endif
}
