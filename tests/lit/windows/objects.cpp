// Virtual bases, vtordisp, RTTI and every representation of member pointers.
// RUN: %check-windows -std=c++20 %s
// RUN: %check-win32 -std=c++20 %s
#include "check.h"

#include <string.h>
#include <vcruntime_typeinfo.h>

template <class T> T hide(T v) {
  asm volatile("" : : "r"(&v) : "memory");
  return v;
}

struct V {
  int v = 1;
  virtual int f() { return 0; }
  virtual ~V() {}
};
struct A : virtual V {
  int a = 2, seen;
  A() { seen = hide<V *>(this)->f(); }
  int f() override { return a; }
};
struct B : virtual V {
  int b = 3;
  virtual int g() { return b; }
};
struct D : A, B {
  long long pad[3] = {};
  int g() override { return 30 + a; }
};
struct Other {
  virtual ~Other() {}
};
struct S {
  int x = 5;
  int m() { return x; }
  virtual int vm() { return 50; }
};
struct T {
  int y = 6;
  int n() { return y; }
  virtual int vn() { return 60; }
};
struct M : S, T {
  int vn() override { return 60 + x; }
};
struct U;
int (U::*unspecifiedMethod)();
int U::*unspecifiedField;
constexpr size_t methodSize = sizeof unspecifiedMethod, fieldSize = sizeof unspecifiedField;
struct U : S, virtual T {
  int u = 7;
  int k() { return u; }
};
constexpr size_t P = sizeof(void *);
static_assert(sizeof(int (S::*)()) == P && sizeof(int (M::*)()) == 2 * P);
static_assert(sizeof(int (D::*)()) == P + 8 && methodSize == (P == 8 ? 24 : 16));
static_assert(sizeof(int S::*) == 4 && sizeof(int D::*) == 8 && fieldSize == 12);

int main() {
  D *d = new D;
  V *v = hide<V *>(d);
  CHECK(d->seen == 2); // needs the vtordisp while A() runs inside D
  CHECK(dynamic_cast<D *>(v) == d && dynamic_cast<B *>(hide<A *>(d))->g() == 32);
  CHECK(dynamic_cast<void *>(v) == d && !dynamic_cast<Other *>(v));
  CHECK(typeid(*v) == typeid(D) && typeid(*v) != typeid(A));
  CHECK(!strcmp(typeid(*v).name(), "struct D") && !strcmp(typeid(D).raw_name(), ".?AUD@@"));
  try {
    (void)dynamic_cast<Other &>(*v);
    CHECK(!"reached");
  } catch (std::bad_cast &e) {
    CHECK(*e.what());
  }
  V *none = hide<V *>(nullptr);
  try {
    (void)typeid(*none);
    CHECK(!"reached");
  } catch (std::bad_typeid &) {
  }
  S s;
  M m;
  U u;
  CHECK((s.*hide(&S::m))() == 5 && (s.*hide(&S::vm))() == 50 && s.*hide(&S::x) == 5);
  CHECK((m.*hide<int (M::*)()>(&T::n))() == 6 && (m.*hide<int (M::*)()>(&T::vn))() == 65);
  CHECK((d->*hide<int (D::*)()>(&B::g))() == 32 && (d->*hide<int (D::*)()>(&A::f))() == 2 &&
        d->*hide<int D::*>(&B::b) == 3);
  CHECK(!hide(unspecifiedMethod) && !hide(unspecifiedField));
  unspecifiedMethod = &U::k;
  unspecifiedField = &U::u;
  CHECK((u.*hide(unspecifiedMethod))() == 7 && u.*hide(unspecifiedField) == 7);
  delete v;
  delete[] hide(new A[3]);
  struct alignas(64) W {
    char c;
  } *w = hide(new W);
  CHECK((size_t)w % 64 == 0);
  delete w;
}
