// A jump out of a __finally block replaces whatever was leaving the __try, an exception included.
// RUN: %check-windows %s -std=c2y -Wno-jump-seh-finally %if !conda-forge %{ -DWINE_RUNTIME %}
// RUN: %check-win32 %s -std=c2y -Wno-jump-seh-finally
// RUN: %check-win32 %s -std=c2y -Wno-jump-seh-finally -O2 -flto
#include "check.h"

#include <windows.h>

static int steps;
__attribute__((noinline)) static void raiseIf(int condition) {
  if (condition)
    RaiseException(0xE0000001, 0, 0, NULL);
}

static int replaceResult(int raises, int returns) {
  __try {
    raiseIf(raises);
    return 1;
  } __finally {
    if (returns)
      return 2 + AbnormalTermination();
  }
}

struct Large {
  long long parts[5];
};
static struct Large returnLarge(int raises) {
  struct Large large = {{1, 2, 3, 4, 5}};
  __try {
    raiseIf(raises);
  } __finally {
    large.parts[4] += raises;
    return large;
  }
}

static void count(int *) {
  ++steps;
}

static int loop(int raises) {
  int sum = 0;
  for (int index = 0; index < 10; ++index) {
    __try {
      raiseIf(raises && index % 2);
    } __finally {
      __attribute__((cleanup(count))) int inner;
      for (;;)
        break;
      if (index % 2)
        continue;
      if (index == 6)
        break;
    }
    sum += index;
  }
  return sum;
}

static int nested(int way, int raises) {
  int trail = 0;
outer:
  while (trail == 0) {
    __try {
      __try {
        raiseIf(raises);
      } __finally {
        __try {
          trail = 1;
        } __finally {
          while (way == 0)
            break outer;
          if (way == 1)
            goto out;
          if (way == 2)
            return 7;
        }
        __leave;
      }
      trail = 9;
    } __finally {
      ++steps;
      trail = trail * 10 + AbnormalTermination();
    }
  }
  return trail;
out:
  return -trail;
}

static void checkAll(void) {
  CHECK(replaceResult(0, 0) == 1 && replaceResult(0, 1) == 3 && replaceResult(1, 1) == 3);
  __try {
    replaceResult(1, 0);
    CHECK(0);
  } __except (GetExceptionCode() == 0xE0000001) {
  }
  CHECK(returnLarge(0).parts[4] == 5 && returnLarge(1).parts[4] == 6);
  for (int raises = 0; raises < 2; ++raises) {
    steps = 0;
    CHECK(loop(raises) == 6 && steps == 7);
#ifdef WINE_RUNTIME // It runs the outer __finally twice.
    if (raises)
      break;
#endif
    steps = 0;
    CHECK(nested(0, raises) == 11);
    CHECK(nested(1, raises) == -11);
    CHECK(nested(2, raises) == 7);
    CHECK(nested(3, raises) == 10 && steps == 4);
  }
}

// Nothing is unwound unless some frame offers to handle the exception.
int main(void) {
  __try {
    checkAll();
  } __except (EXCEPTION_EXECUTE_HANDLER) {
    CHECK(0);
  }
}
