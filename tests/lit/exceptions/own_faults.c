// A __try covers the faults of its own instructions, and of no others.
// RUN: %check-microsoft %s -w
// RUN: %check-microsoft %s -w -O2 -flto
// RUN: %check-microsoft -x c++ %s -w -O1 -flto=thin
#include "check.h"

#include <emmintrin.h>
#include <excpt.h>
#include <malloc.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
void *__stdcall VirtualAlloc(void *, size_t, unsigned long, unsigned long);
int __stdcall VirtualProtect(void *, size_t, unsigned long, unsigned long *);
#ifdef __cplusplus
}
#endif

enum { pageSize = 4096, noAccess = 1, readWrite = 4 };
static const unsigned long violation = 0xC0000005, byZero = 0xC0000094, anyCode = 0,
                           stackOverflow = 0xC00000FD, breakpoint = 0x80000003,
                           illegal = 0xC000001D, privileged = 0xC0000096;

/// The first byte of a page that cannot be used, after one that can.
static char *edge;
static void protect(void *page, unsigned long access) {
  unsigned long before;
  CHECK(VirtualProtect(page, pageSize, access, &before));
}

struct Big {
  int words[40];
};
struct Bits {
  unsigned low : 3, high : 9;
};

static int load(const int *from) {
  return *from;
}
static int divide(int left, int right) {
  return left / right;
}
static int sum(struct Big big) {
  return big.words[0] + big.words[39];
}
static __forceinline int forced(const int *from) {
  return load(from + 1) + *from;
}
static int (*const known)(const int *) = load;

/// The optimiser is shown the null pointer and the zero, and that no result is used.
#define FAULTS(name, expected, ...)                                                                \
  static void name(void) {                                                                         \
    int *null = 0, zero = 0, least = -2147483647 - 1, stage = 0;                                   \
    unsigned long code = 0;                                                                        \
    struct Big big = {0};                                                                          \
    __try {                                                                                        \
      stage = 1;                                                                                   \
      __VA_ARGS__;                                                                                 \
      stage = 2;                                                                                   \
    } __except (code = GetExceptionCode(), 1) {                                                    \
      stage += 10;                                                                                 \
    }                                                                                              \
    CHECK(stage == 11 && (code == expected || !expected));                                         \
  }
#define CASES(X)                                                                                   \
  X(loads, violation, zero = *null)                                                                \
  X(stores, violation, *null = 1)                                                                  \
  X(storesReal, violation, *(double *)null = 1.5)                                                  \
  X(storesBits, violation, ((struct Bits *)null)->high = 5)                                        \
  X(divides, byZero, least = 7 / zero)                                                             \
  X(dividesWide, anyCode, least = (int)(7000000000ull % zero))                                     \
  X(overflows, anyCode, zero = least / (zero - 1))                                                 \
  X(copies, violation, big = *(struct Big *)null)                                                  \
  X(copiesWord, violation, memcpy(&zero, null, sizeof zero))                                       \
  X(fills, violation, memset(edge - 10, 0, 11))                                                    \
  X(measures, violation, zero = (int)strlen(edge))                                                 \
  X(passes, violation, sum(*(struct Big *)null))                                                   \
  X(adds, violation, __atomic_fetch_add(null, 1, __ATOMIC_RELAXED))                                \
  X(exchanges, violation, __sync_bool_compare_and_swap((long long *)null, 0, 1))                   \
  X(loadsVector, violation, _mm_loadu_si128((__m128i *)(edge - 8)))                                \
  X(streams, violation, _mm_stream_si32(null, 1))                                                  \
  X(flushes, violation, _mm_clflush(edge))                                                         \
  X(calls, violation, load(null))                                                                  \
  X(callsPure, byZero, divide(1, zero))                                                            \
  X(callsForced, violation, forced((int *)edge - 1))                                               \
  X(callsKnown, violation, known(null))                                                            \
  X(breaks, breakpoint, __debugbreak())                                                            \
  X(traps, illegal, __builtin_trap())                                                              \
  X(assembles, violation, __asm__("movl (%1), %0" : "=r"(zero) : "r"(null)))                       \
  X(halts, privileged, __asm {hlt})
CASES(FAULTS)

static int counted;

static void keepsVariables(void) {
  int turns = 0, total = 0, seen = -1;
  double half = 0;
  const int *cursor = (int *)edge - 5;
  memset(edge - 20, 1, 20);
  __try {
    for (;; ++turns, half += 0.5)
      total += *cursor++ & 3;
  } __except (seen = turns, 1) {
    CHECK(seen == 5 && total == 5 && half == 2.5 && cursor == (int *)edge + 1);
  }
  // The handler reads nothing but memory, so these loops are outlined.
  __try {
    for (char *each = edge - 100;; ++each, ++counted)
      *each = 7;
  } __except (1) {
    CHECK(counted == 100 && edge[-1] == 7 && edge[-100] == 7);
  }
  __try {
    for (int left = 9;; --left, ++counted)
      total = 100 / left;
  } __except (1) {
    CHECK(counted == 109);
  }
  __try {
    for (const int *each = (int *)edge - 7;; ++each, ++counted)
      load(each);
  } __except (1) {
    CHECK(counted == 116);
  }
}

static void nests(void) {
  int *null = 0, steps = 0, caught = 0;
  for (int turn = 0; turn < 6; ++turn) {
    __try {
      __try {
        __try {
          steps = 1;
          if (turn % 3 == 0)
            *null = turn;
          steps = 2;
        } __finally {
          steps = steps * 10 + AbnormalTermination();
        }
        steps /= turn % 3 - 1;
      } __except (GetExceptionCode() == byZero) {
        CHECK(steps == 20);
        steps = 3;
        steps = *null;
      }
      CHECK(turn % 3 == 2 && steps == 20);
    } __except (1) {
      CHECK(steps == (turn % 3 ? 3 : 11));
      ++caught;
    }
  }
  CHECK(caught == 4);
}

/// Only the step with the number `faulty` faults, and the function handles the odd ones.
static int handlesSome(int faulty) {
  int fine = 0, *places[7];
  for (int step = 0; step < 7; ++step)
    places[step] = step == faulty ? 0 : &fine;
  ++*places[0];
  __try {
    ++*places[1];
    if (faulty == 4)
      goto outside;
    ++*places[3];
  } __except (1) {
    return 1;
  }
  fine += load(places[2]);
  for (int step = 0; step < 4; ++step)
    ++*places[step * 2];
  return 0;
outside:
  return *places[4];
}

static void endsWithItsBlock(void) {
  for (int faulty = 0; faulty < 7; ++faulty) {
    int handler = 0;
    __try {
      handler = handlesSome(faulty);
    } __except (1) {
      handler = 2;
    }
    CHECK(handler == (faulty == 5 ? 0 : faulty % 2 ? 1 : 2));
  }
}

static __declspec(align(4096)) int guarded[1024];

static void resumes(void) {
  int repairs = 0, value = 41;
  protect(guarded, noAccess);
  __try {
    guarded[3] = ++value;
  } __except (protect(guarded, readWrite), ++repairs, -1) {
    CHECK(0);
  }
  CHECK(repairs == 1 && guarded[3] == 42);
}

static void probesStack(size_t size) {
  unsigned long code = 0;
  __try {
    *(volatile char *)_alloca(size) = 1;
  } __except (code = GetExceptionCode(), 1) {
  }
  CHECK(code == (size < pageSize ? 0 : stackOverflow));
}

static void coversNothing(void) {
  int local = 0;
  __try {
    local = 1;
  } __except (load(&local)) {
    local = 2;
  }
  CHECK(local == 1);
}

int main(void) {
  edge = (char *)VirtualAlloc(0, 2 * pageSize, 0x3000, readWrite) + pageSize;
  protect(edge, noAccess);
#define CALL(name, ...) name();
  CASES(CALL)
  keepsVariables();
  nests();
  endsWithItsBlock();
  resumes();
  coversNothing();
  probesStack(100);
  probesStack(1 << 25);
}
