// A ?: whose arms are bit-fields is an lvalue, though it has no address.
// RUN: %check %s
#include "check.h"

struct Fields {
  int low : 3;
  int middle : 9;
  unsigned first : 2, second : 20;
};
struct Counted {
  static inline int alive;
  Counted() { ++alive; }
  ~Counted() { --alive; }
  operator bool() const { return true; }
};

int main() {
  for (int way = 0; way < 3; ++way) {
    Fields one{1, 2, 0, 0}, two{3, 100, 0, 0};
    int plain = 50;
    const int stored = (way == 0 ? one.low : way == 1 ? two.middle : plain) = 13;
    CHECK(stored == (way == 0 ? -3 : 13));
    CHECK(one.low == (way == 0 ? -3 : 1) && two.middle == (way == 1 ? 13 : 100) &&
          plain == (way == 2 ? 13 : 50));
    CHECK(one.middle == 2 && two.low == 3);

    (way ? one.first : one.second) += 7;
    CHECK((way ? one.first : one.second)++ == (way ? 3 : 7));
    ++ ++(way ? one.first : one.second);
    CHECK(one.first == (way ? 2 : 0) && one.second == (way ? 0 : 10));

    ((Counted() && way ? (plain = 0, one.middle) : two.middle) = 5) *= 3;
    CHECK((way ? one : two).middle == 15 && Counted::alive == 0);

    try {
      (way ? two.second : throw 1) = 77;
      CHECK(two.second == 77);
    } catch (int) {
      CHECK(way == 0 && two.second == 0);
    }
    (true ? one.low : two.low) = 2;
    CHECK(one.low == 2 && two.low == 3);
  }
}
