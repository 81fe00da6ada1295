// An invalid array length never reaches the allocation function.
// RUN: %check %s -std=c++20
#include "check.h"

#include <new>
#include <stdint.h>

static int allocations, constructions;

struct Throwing {
  static void *operator new[](size_t size) { return ++allocations, malloc(size); }
  static void operator delete[](void *block) { free(block); }
  Throwing(int = 0) { ++constructions; }
  ~Throwing() {}
  int value;
};

struct Quiet {
  static void *operator new[](size_t size) noexcept { return ++allocations, malloc(size); }
  static void operator delete[](void *block) { free(block); }
  Quiet() { ++constructions; }
};

static void *volatile kept;

template <typename Allocate> static bool isRefused(Allocate allocate) {
  try {
    kept = allocate();
  } catch (const std::bad_array_new_length &) {
    return true;
  }
  return false;
}

int main() {
  volatile int negative = -1, one = 1;
  volatile size_t huge = SIZE_MAX / 2 + 1;
  volatile int64_t wide = INT64_MAX;
  CHECK(isRefused([&] { return new int[negative]; }));
  CHECK(isRefused([&] { return new char[huge]; }));
  CHECK(isRefused([&] { return new int[wide][2]; }));
  CHECK(isRefused([&] { return new Throwing[negative]; }));
  CHECK(isRefused([&] { return new Throwing[one]{1, 2}; }));
  CHECK(new Quiet[negative] == nullptr);
  CHECK(new (std::nothrow) int[negative]() == nullptr);
  int room[2] = {5, 5};
  CHECK(new (room) int[negative]() == nullptr &&room[0] == 5);
  CHECK(allocations == 0 && constructions == 0);

  delete[] new Throwing[one + 1]{1, 2};
  delete[] new Quiet[one];
  CHECK(allocations == 2 && constructions == 3);
}
