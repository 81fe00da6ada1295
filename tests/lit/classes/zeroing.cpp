// Value-initialising a base zeroes it, and nothing that lies in or after its padding.
// On 32-bit Windows there can be no array of Base.
// RUN: %check-64bit %s
#include "check.h"

#include <new>
#include <string.h>

struct Shared {
  Shared() : kept(7) {}
  char kept;
};
struct Base : virtual Shared {
  int number;
  int Base::*pointer;
  char tail;
};
struct Derived : Base {
  Derived() : Base() {}
};

struct Empty {};
struct First {
  int value = 9;
};
struct Second : First, Empty {
  explicit Second(Empty empty) : Empty(empty) {}
  Second() : Empty() {}
};

struct Plain {
  int number;
};
struct Delegating : virtual Plain {
  Delegating() = default;
  explicit Delegating(int) : Delegating() {}
  int own;
};

int main() {
  alignas(Derived) char storage[3 * sizeof(Derived)];
  memset(storage, 0x55, sizeof storage);
  Derived *derived = new (storage) Derived;
  CHECK(derived->kept == 7 && derived->number == 0 && !derived->pointer && derived->tail == 0);

  memset(storage, 0x55, sizeof storage);
  struct Holder {
    Holder() : bases() {}
    Base bases[2];
  };
  Holder *holder = new (storage) Holder;
  CHECK(holder->bases[1].kept == 7 && holder->bases[1].number == 0 && !holder->bases[1].pointer);

  memset(storage, 0x55, sizeof storage);
  Delegating *delegating = new (storage) Delegating(1);
  CHECK(delegating->number == 0 && delegating->own == 0);

  CHECK(Second().value == 9 && Second(Empty()).value == 9);
}
