// With -fwhole-program-vtables, LTO calls the only override directly, and still finds every other.
// DEFINE: %{whole} = -O2 -fwhole-program-vtables -fvisibility=hidden
// RUN: %mix %s %{whole} -flto
// RUN: %mix-x86_64 %s %{whole} -flto=thin -fuse-ld=lld
// RUN: %mix-linux %s %{whole} -flto -fuse-ld=lld -fvirtual-function-elimination
// RUN: %mix-linux %s -O0 -fwhole-program-vtables -fvisibility=hidden -flto
// RUN: for flags in -flto '-flto -fuse-ld=lld' '-flto=thin -fuse-ld=lld' '-flto %win' '-flto=thin %win' \
// RUN:     '-flto -fvirtual-function-elimination -DDROPS' '-flto -fvisibility=default -fuse-ld=lld -Wl,--lto-whole-program-visibility'; do \
// RUN:   %cxx %{whole} $flags -Qunused-arguments -DHALF=1 -c %s -o %t.o && \
// RUN:   %cxx %{whole} $flags -DHALF=2 -DFOLDS %s %t.o -o %t.exe && %run %t.exe || exit; done
// Plain LTO describes the tables too, for the sake of other units.
// RUN: %cxx -O2 -flto -fvisibility=hidden -DHALF=1 -c %s -o %t.o
// RUN: %clangxx %{whole} -flto -DHALF=2 %s %t.o -o %t.exe && %t.exe
// RUN: %cxx %{whole} -flto -ffat-lto-objects -DHALF=1 -c %s -o %t.o && %cxx -DHALF=2 %s %t.o -o %t.exe && %t.exe
// RUN: not %cxx-win -flto -fvirtual-function-elimination -DHALF=1 -c %s -o %t.o 2>&1 | grep 'it is for Linux'
#include "check.h"

#include <exception>
#include <string.h>

#define FAIL_UNLESS_DROPPED asm volatile(".err")

struct Single {
  virtual int only() = 0;
};
struct Left {
  virtual ~Left() {}
  virtual int left() { return 1; }
  virtual Left *self() { return this; }
};
struct Right {
  virtual int right() { return 2; }
  virtual int pointedTo() { return 0; }
  virtual void unused() {}
};
struct Shared {
  virtual int shared() { return 3; }
  int data = 0;
};
struct Middle : Left, Right, virtual Shared {
  Middle();
  int right() override { return 20; }
  int shared() override { return 30; }
  virtual int added() { return 40; }
  int whileBuilt;
};

Single *makeSingle();
Middle *makeBottom();
int sharedOf(Shared *object);

#if HALF == 1
namespace {
struct Sole : Single {
  int only() override { return 7; }
};
struct Padding {
  virtual void pad() {}
};
struct Bottom : Padding, Middle {
  int left() override { return 100; }
  Bottom *self() override { return this; }
  int right() override { return 200; }
  int shared() override { return 300; }
  int added() override { return 400; }
  int pointedTo() override { return 500; }
#ifdef DROPS
  void unused() override { FAIL_UNLESS_DROPPED; }
#endif
};
} // namespace
Middle::Middle() : whileBuilt(sharedOf(this)) {}
Single *makeSingle() {
  return new Sole;
}
Middle *makeBottom() {
  return new Bottom;
}
#else
template <typename T> T hide(T value) {
  volatile T hidden = value;
  return hidden;
}
__attribute__((noinline)) int sharedOf(Shared *object) {
  return hide(object)->shared();
}

struct Own : std::exception {
  const char *what() const noexcept override { return "own"; }
};

int main() {
  const int only = hide(makeSingle())->only();
#ifdef FOLDS
  if (only != 7)
    FAIL_UNLESS_DROPPED;
#endif
  CHECK(only == 7);
  Middle middle, *bottom = hide(makeBottom());
  CHECK(hide<Left *>(bottom)->left() == 100 && hide<Left *>(&middle)->left() == 1);
  CHECK(hide<Right *>(bottom)->right() == 200 && bottom->right() == 200 &&
        hide(&middle)->right() == 20);
  CHECK(bottom->shared() == 300 && bottom->whileBuilt == 30 && bottom->added() == 400 &&
        bottom->self() == bottom);
  int (Middle::*method)() = &Right::pointedTo;
  asm volatile("" : : "r"(&method) : "memory");
  CHECK((bottom->*method)() == 500);
  delete hide<Left *>(bottom);
  CHECK(strcmp(hide<std::exception *>(new Own)->what(), "own") == 0);
}
#endif
