// Value-initialising a base zeroes it, and nothing that lies in or after its padding.
// RUN: %check %s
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

  CHECK(Second().value == 9 && Second(Empty()).value == 9);
}
