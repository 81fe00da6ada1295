// __GetExceptionInfo gives the ThrowInfo with which Microsoft's runtime can throw an object.
// RUN: %check-windows %s
#include "check.h"

namespace std {
template <typename T> void *__GetExceptionInfo(T);
}

struct Base {
  int code = 7;
};
struct Derived : Base {};

using Throw = void (*)(void *object, void *info);
extern "C" void throwException(void *object, void *info) __asm__("_CxxThrowException");

int main() {
  static Derived object;
  try {
    const volatile Throw raise = throwException;
    raise(&object, std::__GetExceptionInfo(object));
  } catch (const Base &caught) {
    CHECK(caught.code == 7);
    return 0;
  }
  return 1;
}
