// A store that reuses part of a wider object's memory is seen by a later load of its own type.
// RUN: %check %s
// RUN: %check -O2 -flto %s
// RUN: %check -O2 -flto=thin %s
#include "check.h"

#include <new>

__attribute__((noinline)) int afterReuse(void *first, void *second) {
  const int *watched = new (first) int(1);
  new (second) long long(2);
  new (second) int(3);
  return *watched;
}

int main() {
  alignas(long long) char storage[sizeof(long long)];
  void *volatile same = storage;
  CHECK(afterReuse(storage, same) == 3);
}
