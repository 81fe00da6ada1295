// Under the conventions that only Clang has, Tenon keeps the meaning of calls that Clang gets wrong.
// RUN: %check-x86 %s -g0 -msse2
#include "check.h"

#define APART __attribute__((noinline))
struct Tracked {
  Tracked() = default;
  Tracked(const Tracked &) {}
  const Tracked *self = this;
};
struct Gapped {
  char letter;
  int number;
};
struct Overlaid {
  union {
    Gapped gapped;
    char bytes[8];
  };
};
struct Large {
  int values[9];
};

APART __attribute__((regcall)) bool staysPut(Tracked tracked) {
  return tracked.self == &tracked;
}
APART __attribute__((regcall)) char inGap(Overlaid overlaid) {
  return overlaid.bytes[2];
}
extern "C" APART __attribute__((intel_ocl_bicc)) int change(Large large) {
  return ++*static_cast<volatile int *>(&large.values[8]);
}

int main() {
  CHECK(staysPut(Tracked()));
  CHECK(inGap({.bytes = "abcdefg"}) == 'c');
  Large large{};
  CHECK(change(large) == 1 && large.values[8] == 0);
}
