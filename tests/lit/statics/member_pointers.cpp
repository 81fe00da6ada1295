// Member pointers have the same bits under both compilers, in each of Microsoft's models.
// RUN: %mix %s -std=c++20 -Wno-microsoft
#include "check.h"

#include <stdarg.h>

struct Wide {
  long long a, b, c;
};

struct Plain {
  int first = 1;
  union {
    short other;
    struct {
      int skipped, nested;
    };
  };
  int get() { return first; }
};
struct Left {
  int left = 2;
  virtual int id() { return left; }
  virtual double sum(int count, ...) {
    va_list list;
    va_start(list, count);
    double total = left;
    while (count--)
      total += va_arg(list, double);
    va_end(list);
    return total;
  }
  virtual Wide wide(double x, Wide y, int, int, int z) { return {(long long)x, y.c, z + left}; }
};
struct Right {
  int right = 3;
  virtual int rank() { return right; }
  int direct() { return right * 10; }
};
struct Multiple : Plain, Left, Right {
  int own = 4;
  int rank() override { return own; }
};
struct Virtual : virtual Right, virtual Left {
  int middle = 5;
  int rank() override { return middle; }
  virtual int fresh() { return middle * 10; }
  int direct() { return middle * 100; }
};
struct Padding {
  long long padding = 6;
  virtual void pad() {}
};
// Its vbptr belongs to a base that does not come first.
struct Shifted : Padding, Virtual {
  int last = 7;
  int fresh() override { return last; }
};
// It numbers the virtual bases differently from its second base.
struct Leading : virtual Left {};
struct Renumbered : Leading, Virtual {};
// Its model is fixed while it is incomplete.
struct Unknown;
inline int Unknown::*earlyNull;
static_assert(sizeof earlyNull > 0);
struct Unknown : Padding, Virtual {
  int tail = 8;
};

template <typename Class> using Data = int Class::*;
template <typename Class> using Method = int (Class::*)();

#define POINTERS(X)                                                                                \
  X(Data<Plain>, &Plain::first, 1)                                                                 \
  X(Method<Plain>, &Plain::get, 1)                                                                 \
  X(Data<Left>, &Left::left, 2)                                                                    \
  X(Method<Left>, &Left::id, 2)                                                                    \
  X(Data<Multiple>, &Plain::first, 1)                                                              \
  X(Data<Multiple>, &Right::right, 3)                                                              \
  X(Method<Multiple>, &Right::direct, 30)                                                          \
  X(Method<Multiple>, &Right::rank, 4)                                                             \
  X(Method<Multiple>, &Multiple::rank, 4)                                                          \
  X(Data<Virtual>, &Virtual::middle, 5)                                                            \
  X(Method<Virtual>, &Virtual::rank, 5)                                                            \
  X(Data<Shifted>, &Shifted::last, 7)                                                              \
  X(Data<Shifted>, &Virtual::middle, 5)                                                            \
  X(Method<Shifted>, &Virtual::rank, 5)                                                            \
  X(Method<Shifted>, &Virtual::direct, 500)                                                        \
  X(Method<Shifted>, &Shifted::fresh, 7)                                                           \
  X(Method<Renumbered>, &Virtual::rank, 5)                                                         \
  X(Data<Unknown>, &Unknown::tail, 8)                                                              \
  X(Data<Unknown>, &Virtual::middle, 5)                                                            \
  X(Method<Unknown>, &Virtual::rank, 5)                                                            \
  X(Method<Unknown>, &Virtual::fresh, 50)

/// The same member as a constant, converted at run time, and null likewise.
template <typename Pointer> struct Forms {
  Pointer constant, converted, null, convertedNull;
};

template <typename T> [[gnu::noinline]] T opaque(T value) {
  asm volatile("" : : "r"(&value) : "memory");
  return value;
}

#define FORMS(Pointer, member)                                                                     \
  Forms<Pointer> {                                                                                 \
    member, opaque(member), nullptr, opaque(decltype(member)())                                    \
  }

/// Passes the pointers that the first half makes to the second, in turn.
void makeAll(void (*receive)(int index, const void *forms));

#if HALF == 1
void makeAll(void (*receive)(int, const void *)) {
  int index = 0;
#define SEND(Pointer, member, expected)                                                            \
  {                                                                                                \
    const auto forms = FORMS(Pointer, member);                                                     \
    receive(index++, &forms);                                                                      \
  }
  POINTERS(SEND)
}
#else
template <typename Class> int use(Data<Class> pointer) {
  Class object;
  return object.*pointer;
}
template <typename Class> int use(Method<Class> pointer) {
  Class object;
  return (object.*pointer)();
}

template <typename Pointer> void compare(Forms<Pointer> mine, const void *other, int expected) {
  const auto &theirs = *static_cast<const Forms<Pointer> *>(other);
  CHECK(use(theirs.constant) == expected && use(theirs.converted) == expected);
  CHECK(use(mine.constant) == expected && use(mine.converted) == expected);
  CHECK(theirs.constant == mine.converted && theirs.converted == mine.constant);
  CHECK(theirs.constant && !theirs.null && !theirs.convertedNull && !mine.convertedNull);
  CHECK(theirs.null == mine.convertedNull && theirs.convertedNull != mine.constant);
}

static int compared;
static void receive(int wanted, const void *theirs) {
  int index = 0;
#define COMPARE(Pointer, member, expected)                                                         \
  if (index++ == wanted)                                                                           \
    compare(FORMS(Pointer, member), theirs, expected), ++compared;
  POINTERS(COMPARE)
}

static void towardsBases() {
  Multiple multiple;
  Right &right = multiple;
  static constexpr auto own = static_cast<Data<Right>>(&Multiple::own);
  CHECK(right.*own == 4 && static_cast<Data<Right>>(opaque(&Multiple::own)) == own);
  CHECK(!static_cast<Data<Right>>(opaque<Data<Multiple>>(nullptr)));
  Renumbered renumbered;
  const auto rank = static_cast<Method<Virtual>>(opaque<Method<Renumbered>>(&Virtual::rank));
  CHECK(rank == &Virtual::rank && (renumbered.*rank)() == 5);
}

int main() {
  makeAll(receive);
  CHECK(compared == 21);
  towardsBases();

  Multiple object;
  object.nested = 9;
  CHECK(object.*opaque(&Plain::nested) == 9);
  CHECK((object.*opaque(&Left::sum))(5, 1.0, 2.0, 3.0, 4.0, 0.5) == 12.5);
  const Wide result = (object.*opaque(&Left::wide))(7.0, {1, 2, 3}, 0, 0, 10);
  CHECK(result.a == 7 && result.b == 3 && result.c == 12);
  CHECK(!reinterpret_cast<Data<Left>>(opaque<Data<Plain>>(nullptr)));
  CHECK(opaque(&Left::id) != opaque(reinterpret_cast<Method<Left>>(&Left::sum)) && !earlyNull);
}
#endif
