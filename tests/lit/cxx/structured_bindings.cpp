// Structured bindings to arrays, members and tuple-like objects, wherever they may be declared.
// RUN: %check %s -std=c++20
#include "trace.h"

#include <utility>

struct Fields {
  int plain;
  unsigned bits : 3;
  int &reference;
};

struct TupleLike {
  template <size_t Index> Traced get() const { return first + static_cast<int>(Index); }
  int first;
};
template <> struct std::tuple_size<TupleLike> {
  static constexpr size_t value = 2;
};
template <size_t Index> struct std::tuple_element<Index, TupleLike> {
  using type = Traced;
};

auto [globalFirst, globalSecond] = TupleLike{10};

static int once(int seed) {
  static auto [first, second] = std::pair(seed, seed + 1);
  return ++first + second;
}

int main(int one, char **) {
  CHECK(traced("+10 +11") && globalFirst.id == 10 && globalSecond.id == 11);
  int array[2] = {one, 2};
  auto [copy, unused] = array;
  auto &[alias, other] = array;
  ++copy, alias += 5;
  CHECK(array[0] == 6 && copy == 2 && &other == &array[1]);

  auto [plain, bits, reference] = Fields{1, 7, array[1]};
  bits += 2, reference = 9;
  CHECK(bits == 1 && array[1] == 9);
  [&] { ++plain; }();
  CHECK([=] { return plain; }() == 2);
  {
    const auto &[first, second] = Fields{1, 2, one}.plain ? std::pair(1, 2) : std::pair(3, 4);
    auto [left, right] = TupleLike{first + second};
    note("end", left.id + right.id);
  }
  CHECK(traced("+3 +4 end7 -4 -3"));

  const std::pair<int, int> pairs[] = {{1, 2}, {3, 4}};
  int total = 0;
  for (const auto &[key, value] : pairs)
    total += key * value;
  CHECK(total == 14 && once(1) == 4 && once(9) == 5);
}
