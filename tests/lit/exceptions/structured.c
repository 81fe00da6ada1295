// __try, __except, __finally and __leave, in C and in C++.
// RUN: %check-windows %s -w
// RUN: %check-windows -x c++ %s -w -O1
#include "check.h"

#include <windows.h>

static int *volatile nowhere;
static int steps;

static void fault(void) {
  *nowhere = 1;
}
static void step(int digit) {
  steps = steps * 10 + digit;
}
static int took(int expected) {
  const int actual = steps;
  steps = 0;
  return actual == expected;
}

static int leave(int way) {
  int digit = 1;
  for (int turn = 0; turn < 1; ++turn) {
    __try {
      digit = 2;
      if (way == 0)
        __leave;
      if (way == 1)
        return digit;
      if (way == 2)
        break;
      if (way == 3)
        fault();
      step(9);
    } __finally {
      step(digit + (AbnormalTermination() ? 1 : 0));
      digit = 7;
    }
  }
  return digit;
}

struct Large {
  int values[8];
};

// Filters run before any termination handler, and see the variables of every enclosing frame.
static void nested(struct Large large, int count) {
  int sizes[count];
  sizes[1] = 4;
  count = 9;
  __try {
    __try {
      __try {
        fault();
      } __except (step(large.values[7]), EXCEPTION_CONTINUE_SEARCH) {
        step(9);
      }
    } __finally {
      int own = 3;
      __try {
        fault();
      } __except (step(own), step(sizes[1]), EXCEPTION_EXECUTE_HANDLER) {
        step(5);
      }
    }
  } __except (step(sizeof sizes / sizeof *sizes),
              GetExceptionCode() == EXCEPTION_ACCESS_VIOLATION) {
    step(6);
  }
}

#ifdef __cplusplus
struct Counter {
  int count = 0;
  void run() {
    int bonus = 10;
    [&] {
      __try {
        fault();
      } __except (count += bonus, 1) {
        ++count;
      }
    }();
  }
};
#endif

int main(void) {
  CHECK(leave(0) == 7 && took(2));
  CHECK(leave(1) == 2 && took(3));
  CHECK(leave(2) == 7 && took(3));
  CHECK(leave(4) == 7 && took(92));
  __try {
    leave(3);
  } __except (EXCEPTION_EXECUTE_HANDLER) {
    step(8);
  }
  CHECK(took(38));

  const struct Large large = {{0, 0, 0, 0, 0, 0, 0, 1}};
  nested(large, 2);
  CHECK(took(123456));

  const ULONG_PTR argument = 5;
  __try {
    RaiseException(0xE0000001, 0, 1, &argument);
    step(1);
  } __except (step(GetExceptionInformation()->ExceptionRecord->ExceptionInformation[0]),
              EXCEPTION_CONTINUE_EXECUTION) {
  }
  CHECK(took(51));
#ifdef __cplusplus
  Counter counter;
  counter.run();
  CHECK(counter.count == 11);
#endif
}
