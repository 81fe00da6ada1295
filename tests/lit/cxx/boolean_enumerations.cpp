// A number converts to an enumeration of bool as it does to bool.
// RUN: %check %s -std=c++20
#include "check.h"

enum class Power : bool { Off, On };
enum Plain : bool { No, Yes };

int main() {
  volatile double half = 0.5, zero = 0;
  volatile int even = 2;
  volatile long long high = 1LL << 40;
  CHECK(static_cast<Power>(half) == Power::On && static_cast<Power>(zero) == Power::Off);
  CHECK(static_cast<Power>(even) == Power::On && Plain(high) == Yes && Plain(half) == Yes);
  CHECK(static_cast<Power>(0.5) == Power::On && static_cast<Power>(2) == Power::On);
  static Power folded = static_cast<Power>(0.5);
  CHECK(folded == Power::On);
}
