// Swift's conventions keep a context and an error in registers of their own.
// RUN: %mix %s
#include "check.h"

#define SWIFT __attribute__((swiftcall))
#define CONTEXT __attribute__((swift_context))
#define ERROR __attribute__((swift_error_result))
#define INDIRECT __attribute__((swift_indirect_result))

struct Mixed {
  char letter;
  short number;
  float real;
};
SWIFT struct Mixed mayFail(int value, CONTEXT int *limit, ERROR const char **error);
SWIFT int passesOn(int value, CONTEXT int *limit, ERROR const char **error);
SWIFT void produce(INDIRECT int *first, INDIRECT int *second, int value);

#if __has_extension(swiftasynccc)
#define ASYNC __attribute__((swiftasynccall))
#define FRAME __attribute__((swift_async_context))
ASYNC void countDown(FRAME int *total, int left);
ASYNC void add(FRAME int *total, int left, int step);
#endif

#if HALF == 1
SWIFT struct Mixed mayFail(int value, CONTEXT int *limit, ERROR const char **error) {
  if (value > *limit)
    *error = "too large";
  return (struct Mixed){'a', (short)value, 0.5F};
}
SWIFT void produce(INDIRECT int *first, INDIRECT int *second, int value) {
  *first = value;
  *second = -value;
}
#ifdef ASYNC
// Only tail calls let these two call each other so often.
ASYNC void countDown(FRAME int *total, int left) {
  if (left != 0)
    return add(total, left, 1);
}
#endif
#else
SWIFT int passesOn(int value, CONTEXT int *limit, ERROR const char **error) {
  const struct Mixed mixed = mayFail(value, limit, error);
  return mixed.letter == 'a' && mixed.real == 0.5F ? mixed.number : -1;
}
#ifdef ASYNC
ASYNC void add(FRAME int *total, int left, int step) {
  *total += step;
  return countDown(total, left - step);
}
#endif

int main(void) {
  int limit = 5, first, second;
  const char *error = 0;
  CHECK(passesOn(3, &limit, &error) == 3 && !error);
  CHECK(passesOn(8, &limit, &error) == 8 && error && error[0] == 't');
  produce(&first, &second, 4);
  CHECK(first == 4 && second == -4);
#ifdef ASYNC
  int total = 0;
  countDown(&total, 2000000);
  CHECK(total == 2000000);
#endif
}
#endif
