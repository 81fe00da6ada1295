// Corners where evaluation order, constant folding and storage meet.
// RUN: %check %s -std=c++23 -Wno-unused-value
#include "check.h"

int events[8];
int eventCount;

struct Noisy {
  int id;
  explicit Noisy(int id) : id(id) {}
  Noisy(const Noisy &) = delete;
  ~Noisy() { events[eventCount++] = id; }
};

void discardedResultGoesFirst() {
  Noisy(1), Noisy(2);
  CHECK(eventCount == 2 && events[0] == 2 && events[1] == 1);
}

void staticsOfOneName() {
  int *first = nullptr;
  {
    static int shared = 1;
    first = &shared;
  }
  static union {
    int shared;
  };
  shared = 2;
  CHECK(*first == 1);
}

struct Limits {
  static const int undefined = 3;
  static constexpr int table[] = {4, 5, 6};
};

void constantsNeedNoStorage(int index) {
  constexpr int local[] = {7, 8, 9};
  CHECK([] { return local[1]; }() == 8);
  CHECK((index ? Limits::undefined : Limits::table[index]) == 3);
}

struct SelfAware {
  const SelfAware *self = this;
  int &&value;
};
const SelfAware &extended = SelfAware{.value = 4};
int atRunTime() {
  return 5;
}
SelfAware dynamic[] = {{.value = 6}, {.value = atRunTime()}};

struct Bits {
  int low : 3;
  unsigned high : 5;
  bool flag : 1;
};

void bitFieldResults(bool choose) {
  Bits bits{};
  CHECK((bits.low = 3) == 3 && ++bits.low == -4 && (bits.high -= 1) == 31);
  CHECK((choose ? bits.low : bits.low) == -4);
  bits.low = 1;
  bits.high += 2;
  CHECK(bits.low == 1 && bits.high == 1);
  auto &[low, high, flag] = bits;
  flag = true;
  CHECK(low == 1 && high == 1 && bits.flag);
}

// Each variant of the constructor needs its own table.
struct Shared {};
struct Jumper : virtual Shared {
  int reached = 0;
  explicit Jumper(int way) {
    static void *const ways[] = {&&first, &&second};
    goto *ways[way];
  first:
    ++reached;
  second:
    ++reached;
  }
};
struct DerivedJumper : Jumper {
  using Jumper::Jumper;
};

template <class T> int peek(T);
template <class U> struct Befriending {
  U before = 1;
  int member = 2;
  template <class T> friend int peek(T) {
    Befriending<U> object;
    return object.member;
  }
};
template struct Befriending<double>;

bool hasOwnArray(const int *outer) {
  const int (&array)[2] = {1, 2};
  return outer ? outer != array : hasOwnArray(array);
}

void dataSizeOfVariableArray(int count) {
  __extension__ int array[count];
  size_t size = 0;
  size = __datasizeof(array);
  CHECK(size == count * sizeof(int));
}

int main() {
  dataSizeOfVariableArray(3);
  CHECK(hasOwnArray(nullptr));
  CHECK(Jumper(0).reached == 2 && DerivedJumper(1).reached == 1);
  CHECK(peek(0) == 2);
  discardedResultGoesFirst();
  staticsOfOneName();
  constantsNeedNoStorage(1);
  CHECK(extended.self == &extended && extended.value == 4);
  CHECK(dynamic[0].value == 6 && dynamic[1].value == 5 && dynamic[1].self == &dynamic[1]);
  bitFieldResults(true);
}
