// Filters, handlers and cleanups find the variables of a function that realigns its stack.
// RUN: %check-microsoft %s
// RUN: %check-windows %s -mstackrealign
// RUN: %check-windows %s -O2 -flto
#include "check.h"

#include <stdint.h>
#include <string.h>

extern "C" void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);

#define OPAQUE __attribute__((noinline))

static int seen;

OPAQUE static void fault() {
  RaiseException(3, 0, 0, nullptr);
}
OPAQUE static void look(const void *address, uintptr_t alignment) {
  asm("" : "+r"(address));
  CHECK(reinterpret_cast<uintptr_t>(address) % alignment == 0);
}

template <int Alignment> OPAQUE static int inFilter(int start) {
  alignas(Alignment) int value = start;
  look(&value, Alignment);
  __try {
    fault();
  } __except (seen = value++, 1) {
    value += 10;
  }
  return value;
}

OPAQUE static int besideAlloca(int start) {
  alignas(64) int value = start;
  memset(__builtin_alloca(start * 8), 0, start * 8);
  look(&value, 64);
  __try {
    fault();
  } __except (seen = value++, 1) {
    value += 10;
  }
  return value;
}

static inline __attribute__((always_inline)) void needAlignment() {
  alignas(256) char bytes[4];
  look(bytes, 256);
}

OPAQUE static int afterInlining(int start) {
  int value = start;
  needAlignment();
  __try {
    fault();
  } __except (seen = value++, 1) {
    value += 10;
  }
  return value;
}

template <bool Faults> OPAQUE static int inFinally(int start) {
  alignas(64) int value = start;
  look(&value, 64);
  __try {
    __try {
      if (Faults)
        fault();
    } __finally {
      seen = value++;
    }
  } __except (1) {
  }
  return value + 10;
}

struct Witness {
  ~Witness() { seen = (*value)++; }
  int *value;
};
OPAQUE static void fail() {
  throw 10;
}

OPAQUE static int inCxxHandler(int start) {
  alignas(64) int value = start;
  look(&value, 64);
  try {
    Witness witness{&value};
    fail();
  } catch (int more) {
    value += more;
  }
  return value;
}

/// Each depth leaves the stack at another multiple of 16.
OPAQUE static void checkAt(int depth, int (*function)(int)) {
  look(__builtin_alloca(depth * 16 + 1), 1);
  seen = 0;
  CHECK(function(7) == 18 && seen == 7);
}

int main() {
  int (*const functions[])(int) = {inFilter<4>,   inFilter<32>,     inFilter<128>,   besideAlloca,
                                   afterInlining, inFinally<false>, inFinally<true>, inCxxHandler};
  for (auto function : functions)
    for (int depth = 0; depth < 8; ++depth)
      checkAt(depth, function);
}
