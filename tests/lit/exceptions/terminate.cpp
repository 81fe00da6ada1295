// An exception that goes where it must not ends in std::terminate.
// RUN: %check %s -w -DCASE=throughNoexcept
// RUN: %check %s -w -O1 -DCASE=pastHandler
// Wine's 32-bit runtime lets an exception leave a destructor while it unwinds.
// RUN: %check-64bit %s -w -O1 -DCASE=whileUnwinding
// RUN: %check-itanium %s -w -O1 -DCASE=whileCopying
// REQUIRES: conda-forge
#include "trace.h"

#include <exception>

void throughNoexcept() noexcept {
  fail();
}

void pastHandler() noexcept {
  try {
    Traced local(1);
    fail();
  } catch (long) {
  }
}

void whileUnwinding() {
  struct Failing {
    ~Failing() noexcept(false) { fail(); }
  } failing;
  fail();
}

void whileCopying() {
  struct Uncopyable {
    Uncopyable() = default;
    Uncopyable(const Uncopyable &) { fail(); }
  };
  try {
    throw Uncopyable();
  } catch (Uncopyable) {
  }
}

int main() {
  std::set_terminate([] { _Exit(0); });
  throws(CASE);
  return 1;
}
