// What only the Itanium ABI has: dynamic specifications, and exceptions on the heap.
// RUN: %check-itanium %s -std=c++14 -w -Wl,--wrap=__cxa_free_exception
#include "trace.h"

#include <exception>

static int freed;
extern "C" void __real___cxa_free_exception(void *);
extern "C" void __wrap___cxa_free_exception(void *exception) {
  ++freed;
  __real___cxa_free_exception(exception);
}

template <typename Thrown> void onlyInt(Thrown thrown) throw(char, const int &) {
  Traced local(1);
  throw thrown;
}

static void testPointerReference() {
  static int first, second;
  try {
    try {
      throw &first;
    } catch (int *&pointer) {
      pointer = &second;
      throw;
    }
  } catch (int *pointer) {
    CHECK(pointer == &second);
  }
  try {
    std::rethrow_exception(std::make_exception_ptr(&first));
  } catch (int *const &pointer) {
    CHECK(pointer == &first);
  }
}

int main() {
  CHECK(throws([] { throw Traced(fail()); }) && freed == 1);
  testPointerReference();

  std::set_unexpected([] { note("unexpected"), throw 0; });
  CHECK(throws([] { onlyInt(1); }) && traced("+1 -1"));
  CHECK(throws([] { onlyInt(1.5); }) && traced("+1 -1 unexpected"));
  std::set_unexpected([] { _Exit(0); });
  throws([]() throw() { fail(); });
  return 1;
}
