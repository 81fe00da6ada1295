// Throwing, rethrowing and catching classes with virtual bases.
// RUN: %check-windows -std=c++20 %s
// RUN: %check-win32 -std=c++20 %s
#include "check.h"

#include <vcruntime_exception.h>

extern "C" int __uncaught_exceptions();
int live, uncaughtInUnwinding;
struct V {
  int v = 1;
  V() { ++live; }
  V(const V &o) : v(o.v) { ++live; }
  virtual ~V() { --live; }
};
struct A : virtual V {
  int a = 2;
};
struct B : virtual V {
  int b = 3;
};
struct E : A, B {
  int e = 4;
};
struct Probe {
  ~Probe() { uncaughtInUnwinding = __uncaught_exceptions(); }
};
struct Nested {
  ~Nested() {
    try {
      throw 1;
    } catch (int) {
    }
  }
};
[[gnu::noinline]] void raise() {
  Probe p;
  Nested n;
  throw E();
}

[[gnu::noinline]] void again() {
  throw;
}

int main() {
  try {
    try {
      raise();
    } catch (B &b) {
      CHECK(b.b == 3 && uncaughtInUnwinding == 1);
      b.v = 9;
      throw;
    }
  } catch (V &v) {
    CHECK(v.v == 9);
  }
  CHECK(live == 0);
  try {
    raise();
  } catch (B b) {
    CHECK(b.b == 3 && b.v == 1 && live == 2);
  } // copy with a virtual base
  CHECK(live == 0);
  try {
    raise();
  } catch (...) {
    try {
      again();
    } catch (A &a) {
      CHECK(a.a == 2);
    }
    CHECK(live == 1);
  }
  CHECK(live == 0);
  try {
    try {
      raise();
    } catch (E &) {
      throw 2.5;
    }
  } catch (double d) {
    CHECK(d == 2.5 && live == 0);
  }
  {
    E e;
    try {
      throw &e;
    } catch (const V *p) {
      CHECK(p == &e);
    }
  }
  try {
    throw (E *)nullptr;
  } catch (B *p) {
    CHECK(!p);
  }
  try {
    volatile size_t n = ~size_t(0) - 99999;
    char *volatile p = new char[n];
    CHECK(!p && 0);
  } catch (std::bad_alloc &) {
  }
  CHECK(live == 0 && __uncaught_exceptions() == 0);
}
