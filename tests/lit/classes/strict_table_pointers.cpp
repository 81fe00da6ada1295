// Under -fstrict-vtable-pointers an object keeps its class across calls, unless it is replaced.
// RUN: %mix %s -O2 -std=c++17 -fstrict-vtable-pointers
// RUN: %mix-x86_64 %s -O2 -std=c++17 -fstrict-vtable-pointers -flto
// RUN: %mix-linux %s -O0 -std=c++17 -fstrict-vtable-pointers
// RUN: %cxx -O2 -std=c++17 -fstrict-vtable-pointers -flto -DHALF=1 -c %s -o %t.o
// RUN: %cxx -O2 -std=c++17 -fstrict-vtable-pointers -flto -DHALF=2 -DOWN %s %t.o -o %t && %t
// RUN: %cxx -O2 -std=c++17 -fstrict-vtable-pointers -DHALF=2 -S -emit-llvm -o - %s | FileCheck %s --check-prefixes=CHECK,COPIED
// RUN: %cxx-win -O2 -std=c++17 -fstrict-vtable-pointers -DHALF=2 -S -emit-llvm -o - %s | FileCheck %s
// RUN: %cxx -O2 -DHALF=2 -S -emit-llvm -o - %s | not FileCheck %s 2>/dev/null
// RUN: %mix-linux %s -O2 -fforce-emit-vtables
// RUN: %cxx -O2 -fforce-emit-vtables -DHALF=2 -S -emit-llvm -Xclang -disable-llvm-passes -o - %s | grep '_ZTV5Keyed = available_externally'
#include "check.h"

#include <new>

extern int trace;
void touch(void *);

struct Base {
  Base();
  virtual ~Base();
  virtual int kind() { return 1; }
};
struct Other {
  virtual int other() { return 5; }
};
struct Derived : Base, virtual Other {
  Derived() { note(); }
  ~Derived() override { note(); }
  int kind() override { return 2; }
  int other() override { return 6; }
  void note() {
    touch(this);
    trace = 10 * trace + kind();
  }
};
struct Third : Base {
  int kind() override { return 3; }
};
struct Keyed {
  Keyed() {}
  virtual int kind();
};
struct Holder {
  Third member;
};

void becomeThird(Base *object);
int kindOf(Base *object);

#if HALF == 1
int trace;
__attribute__((noinline)) void touch(void *pointer) {
  asm volatile("" : : "r"(pointer) : "memory");
}
Base::Base() {
  touch(this);
  trace = 10 * trace + kind();
}
Base::~Base() {
  touch(this);
  trace = 10 * trace + kindOf(this);
}
int Keyed::kind() {
  return 4;
}
int kindOf(Base *object) {
  return object->kind();
}
void becomeThird(Base *object) {
  object->~Base();
  new (object) Third;
}
#else
// CHECK-LABEL: define {{.*}} @afterCall(
// CHECK: ret i32 3
extern "C" int afterCall() {
  Base *object = new Third;
  touch(object);
  return object->kind();
}

// CHECK-LABEL: define {{.*}} @withTableElsewhere(
// COPIED: call {{.*}} @_ZN5Keyed4kindEv(
extern "C" int withTableElsewhere() {
  Keyed *object = new Keyed;
  touch(object);
  return object->kind();
}

struct Pool {
  alignas(Derived) char bytes[sizeof(Derived)];
};
void *operator new(size_t, Pool &pool) {
  return pool.bytes;
}

// Clang launders only what the standard library's placement `new` gives.
#ifdef OWN
#define IN(pool) pool
#else
#define IN(pool) pool.bytes
#endif

__attribute__((noinline)) static void replaceInPlace(Pool &pool) {
  Base *first = new (IN(pool)) Derived;
  CHECK(first->kind() == 2);
  becomeThird(first);
  CHECK(std::launder(first)->kind() == 3);
#ifdef OWN
  CHECK(reinterpret_cast<Base &>(*pool.bytes).kind() == 3);
#endif
  std::launder(first)->~Base();
  Base *second = new (IN(pool)) Base;
  if (first == second)
    CHECK(second->kind() == 1);
  if (second - first == 0 && reinterpret_cast<size_t>(first) == reinterpret_cast<size_t>(second))
    CHECK(reinterpret_cast<Base *>(reinterpret_cast<size_t>(first))->kind() == 1);
}

__attribute__((noinline)) static int compared(Base *old, Base *same) {
  const int before = old->kind();
  becomeThird(old);
  Base *fresh = std::launder(same);
  return old == fresh ? 10 * before + fresh->kind() : 0;
}

union Either {
  Either() {}
  ~Either() {}
  Base base;
  Holder holder;
};

__attribute__((noinline)) static void changeMember(Either &either) {
  new (&either.base) Base;
  CHECK(kindOf(&either.base) == 1);
  new (&either.holder) Holder;
  CHECK(kindOf(&either.holder.member) == 3);
}

#ifdef OWN
// A base's constructor may hand out `this`, which outlives the base's own table.
struct Registered {
  Registered() {
    self = this;
    kind();
  }
  virtual int kind() { return 1; }
  Registered *self;
};
struct Late : Registered {
  int kind() override { return 2; }
};
#endif

int main() {
  {
    Derived object;
    CHECK(static_cast<Other &>(object).other() == 6 && kindOf(&object) == 2);
  }
  CHECK(trace == 1221);
  trace = 0;
  CHECK(afterCall() == 3 && withTableElsewhere() == 4);
  Pool pool;
  replaceInPlace(pool);
  trace = 0;
  Base *volatile hidden = new (IN(pool)) Base;
  CHECK(compared(hidden, hidden) == 13);
  Either either;
  changeMember(either);
#ifdef OWN
  Late late;
  CHECK(late.self->kind() == 2);
#endif
}
#endif
