// Variables outside functions are initialised in order, once each, and destroyed in reverse.
// RUN: %mix %s -std=c++20
// RUN: %mix-itanium %s -std=c++20 -fno-use-cxa-atexit -O0
#include "trace.h"

inline int constructions;
struct Counted {
  int turn = ++constructions;
};
inline Counted inlineVariable;
template <typename T> struct Holder {
  static Counted member;
};
template <typename T> Counted Holder<T>::member;
template <int N> int variableTemplate = (++constructions, N);

int readOtherHalf();

#if HALF == 1
int readOtherHalf() {
  (void)&Holder<int>::member;
  return variableTemplate<5>;
}
#else
struct LastWord {
  ~LastWord() { CHECK(traced("-9 -7 -6 -5 -4 -3 -2 -1")); }
};
struct ConstantButDestroyed {
  int id = 9;
  ~ConstantButDestroyed() { note("-", id); }
};

extern Traced fourth;
// The use comes before the definition, which still decides the order.
static int *useFourthEarly() {
  return &fourth.id;
}

Traced third(3);
Traced fourth(4);
[[gnu::init_priority(2000)]] Traced second(2);
[[gnu::init_priority(1000)]] Traced first(1);
[[gnu::init_priority(150)]] LastWord lastWord;
static Traced array[2] = {5, 6};
const Traced &reference = Traced(7);
[[clang::no_destroy]] Traced immortal(8);
constinit ConstantButDestroyed constant;
const int computed = third.id + *useFourthEarly();
struct Pair {
  int left, right;
};
auto [left, right] = Pair{computed, computed + 1};

int main() {
  CHECK(traced("+1 +2 +3 +4 +5 +6 +7 +8"));
  (void)&Holder<int>::member;
  CHECK(variableTemplate<5> == 5 && readOtherHalf() == 5 && constructions == 3);
  CHECK(computed == 7 && left == 7 && right == 8 && reference.id == 7);
}
#endif
