// The headers that stand in for libc++ give exceptions, RTTI and allocation.
// RUN: %run %win -nostdinc++ -isystem %root/runtime/windows/cxx-minimal %s
#include "check.h"

#include <cassert>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <new>
#include <stdexcept>
#include <typeinfo>

#ifdef _LIBCPP_VERSION
#error this test must not see libc++
#endif

int main() {
  std::int32_t caught = 0;
  for (const char *message : {"one", "two"}) {
    try {
      throw std::range_error(message);
    } catch (const std::exception &error) {
      caught += !std::strcmp(error.what(), message) && typeid(error) == typeid(std::range_error);
    }
  }
  CHECK(caught == 2);
  std::set_terminate([] { _Exit(0); });
  throw new (std::nothrow) int;
}
