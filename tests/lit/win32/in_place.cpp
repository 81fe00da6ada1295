// Arguments that cannot be copied are constructed on the stack, under each convention.
// RUN: %mix-win32 -std=c++20 %s
#include "check.h"

extern int alive;
/// Knows where it was built, so a copy of its bytes shows.
struct Pinned {
  Pinned(int value) : value(value) { ++alive; }
  Pinned(const Pinned &other) : Pinned(other.get()) {}
  ~Pinned() { alive -= get() ? 1 : 1000; }
  int get() const { return self == this ? value : 0; }
  const Pinned *self = this;
  int value;
};
struct alignas(16) Aligned {
  Aligned(int value) : value(value) {}
  int get() const { return value; }
  int value;
};
struct Wide {
  int words[5];
};

#define CONVENTIONS(X) X(__cdecl) X(__stdcall) X(__fastcall) X(__vectorcall)
// The first two use up the registers: Clang cannot pass `aligned` in one.
#define PARAMETERS char letter, bool flag, Pinned first, double number, Aligned aligned, Pinned last
#define DECLARE(convention) Wide convention with##convention(PARAMETERS);
#define DECLARE_VIRTUAL(convention) virtual DECLARE(convention)
CONVENTIONS(DECLARE)

struct Front {
  virtual ~Front() = default;
  CONVENTIONS(DECLARE_VIRTUAL)
  DECLARE_VIRTUAL(__thiscall)
  int key = 1;
};
struct Back {
  virtual ~Back() = default;
  CONVENTIONS(DECLARE_VIRTUAL)
  DECLARE_VIRTUAL(__thiscall)
  virtual int sum(Pinned count, ...) = 0;
  int other = 2;
};
struct Second {
  virtual int sum(Pinned count, ...) = 0;
};
struct Both : Front, Second, Back {
  Both(Pinned key);
  CONVENTIONS(DECLARE)
  DECLARE(__thiscall)
  int sum(Pinned count, ...) override;
};
struct alignas(16) AlignedPinned : Pinned {
  using Pinned::Pinned;
};
int byAddress(int, AlignedPinned);
int fail(int);
int three(Pinned, int, Pinned);

#if HALF == 1
int alive;
#define BODY(last_word)                                                                            \
  {                                                                                                \
    CHECK((unsigned)&aligned % 16 == 0 && number == 2.5 && flag);                                  \
    return {{letter, first.get(), aligned.get(), last.get(), last_word}};                          \
  }
#define DEFINE(convention) Wide convention with##convention(PARAMETERS) BODY(7)
#define DEFINE_METHODS(convention)                                                                 \
  Wide convention Front::with##convention(PARAMETERS) BODY(0)                                      \
      Wide convention Back::with##convention(PARAMETERS) BODY(0)                                   \
          Wide convention Both::with##convention(PARAMETERS) BODY(key)
CONVENTIONS(DEFINE)
CONVENTIONS(DEFINE_METHODS)
DEFINE_METHODS(__thiscall)

Both::Both(Pinned given) {
  key = given.get();
}
int Both::sum(Pinned count, ...) {
  // va_start needs no more than the name of the last parameter.
  __builtin_va_list list;
#pragma clang diagnostic ignored "-Wvarargs"
  __builtin_va_start(list, count);
  int total = key;
  for (int index = 0; index < count.get(); ++index)
    total += __builtin_va_arg(list, int);
  return total;
}
int byAddress(int more, AlignedPinned given) {
  return (unsigned)&given % 16 == 0 ? given.get() + more : 0;
}
int fail(int value) {
  throw value;
}
int three(Pinned left, int middle, Pinned right) {
  return left.get() * 100 + middle * 10 + right.get();
}
#else
static void expect(Wide result) {
  CHECK(result.words[0] == -1 && result.words[1] == 2 && result.words[2] == 3);
  CHECK(result.words[3] == 4 && result.words[4] == 7);
}

int main() {
  Both both(7);
  Back &back = both;
#define ARGUMENTS -1, true, 2, 2.5, 3, 4
#define CALL(convention) expect(with##convention(ARGUMENTS));
#define CALL_METHOD(convention)                                                                    \
  expect(back.with##convention(ARGUMENTS));                                                        \
  auto pointer##convention = &Back::with##convention;                                              \
  expect((back.*pointer##convention)(ARGUMENTS));
  CONVENTIONS(CALL)
  CONVENTIONS(CALL_METHOD)
  CALL_METHOD(__thiscall)
  CHECK(back.sum(2, 10, 20) == 37);
  CHECK(byAddress(1, 2) == 3 && alive == 0);

  // Enough rounds to overflow the stack if a call left its arguments there.
  for (int round = 0; round < 200000; ++round)
    CHECK(three(three(1, 2, 3) - 119, round < 0 ? 0 : three(1, 1, 1) - 106, 6) == 456);
  for (int round = 0; round < 3; ++round) {
    try {
      three(1, fail(2), 3);
    } catch (int) {
      CHECK(alive == 0 && three(1, 2, 3) == 123);
    }
  }

  int (*lambda)(Pinned, int) = [](Pinned value, int more) { return value.get() + more; };
  int(__stdcall * generic)(Pinned) = [](auto value) { return value.get(); };
  CHECK(lambda(1, 2) == 3 && generic(4) == 4);
  struct Heir : Both {
    using Both::Both;
  };
  CHECK(Heir(9).key == 9 && alive == 0);
}
#endif
