// Three-way comparison: built in, defaulted and rewritten.
// RUN: %check %s -std=c++20
#include "check.h"

#include <compare>

enum class Level : unsigned char { Low, High = 200 };

struct Base {
  int major;
  auto operator<=>(const Base &) const = default;
};
struct Version : Base {
  short parts[2];
  unsigned flags : 4;
  double weight;
  auto operator<=>(const Version &) const = default;
};

struct Legacy {
  bool operator==(const Legacy &other) const { return value == other.value; }
  bool operator<(const Legacy &other) const { return value < other.value; }
  int value;
};
struct Wrapper {
  std::weak_ordering operator<=>(const Wrapper &) const = default;
  Legacy legacy;
};

struct Meters {
  std::strong_ordering operator<=>(int other) const { return value <=> other; }
  bool operator==(int other) const { return value == other; }
  int value;
};

int main(int one, char **arguments) {
  CHECK((-one <=> 1) < 0 && (~0u <=> unsigned(one)) > 0 && (one <=> 1) == 0);
  CHECK((Level(one) <=> Level::High) == std::strong_ordering::less);
  CHECK((arguments + 1 <=> arguments) == std::strong_ordering::greater);
  CHECK((one * 0.0 <=> -0.0) == std::partial_ordering::equivalent && (one <=> 1.5) < 0);
  CHECK((one <=> __builtin_nan("")) == std::partial_ordering::unordered);

  const Version a{{one}, {2, 3}, 4, 5}, b{{1}, {2, 4}, 0, 0}, c{{1}, {2, 3}, 4, __builtin_nan("")};
  CHECK(a < b && b >= a && a == a && a != b && !(a < c) && !(a >= c));
  CHECK(Wrapper{one} < Wrapper{2} && Wrapper{one} == Wrapper{1} && Wrapper{3} > Wrapper{one});
  CHECK(0 < Meters{one} && 1 == Meters{one} && (2 <=> Meters{one}) > 0 && Meters{one} != 2);
}
