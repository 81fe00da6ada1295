// Every form of new and delete calls the right functions, with the right arguments, in order.
// RUN: %check %s -std=c++20
#include "trace.h"

#include <new>
#include <stdint.h>

alignas(64) static char arena[512];
static void *dirtyArena(const char *event, size_t size) {
  note(event, static_cast<int>(size));
  return memset(arena, 0x55, sizeof arena);
}

struct Sized {
  Sized(bool fails = false) { fails ? fail() : 0; }
  static void *operator new(size_t size) { return dirtyArena("new", size); }
  static void operator delete(void *, size_t size) { note("delete", static_cast<int>(size)); }
  int data[3];
};

struct alignas(64) Aligned {
  Aligned(bool fails) { fails ? fail() : 0; }
  static void *operator new(size_t, std::align_val_t to) { return dirtyArena("new@", size_t(to)); }
  static void operator delete(void *, std::align_val_t to) { note("delete@", int(to)); }
};

struct Hint {
  long long a, b, c;
};
struct Placed {
  Placed(int) {}
  static void *operator new(size_t, Hint hint, int &) { return dirtyArena("new", hint.c); }
  static void operator delete(void *, Hint hint, int &undone) { undone = int(hint.c); }
};

struct Refused : Traced {
  Refused(const Traced &source) : Traced(source.id) {}
  static void *operator new(size_t) noexcept { return nullptr; }
  static void *operator new[](size_t) noexcept { return nullptr; }
};

struct Destroying {
  ~Destroying() { note("destructor"); }
  static void operator delete(Destroying *self, std::destroying_delete_t, size_t size) {
    note("destroying", static_cast<int>(size));
    ::delete self;
  }
};

struct ThrowsWhenDestroyed : Sized {
  ~ThrowsWhenDestroyed() noexcept(false) { fail(); }
};

static void functions() {
  delete new Sized;
  delete static_cast<Sized *>(nullptr);
  CHECK(traced("new12 delete12"));
  CHECK(throws([] { new Sized(true); }) && traced("new12 delete12"));
  delete new Aligned(false);
  CHECK(throws([] { new Aligned(true); }) && traced("new@64 delete@64 new@64 delete@64"));
  delete new Destroying;
  CHECK(traced("destroying1 destructor"));
  CHECK(throws([] { delete new ThrowsWhenDestroyed; }) && traced("new12 delete12"));

  int undone = 0;
  CHECK(throws([&] { new (Hint{1, 2, 3}, undone) Placed(fail()); }));
  CHECK(undone == 3 && traced("new3"));
}

static void conditions(bool yes) {
  CHECK(new Refused(Traced(1)) == nullptr &&new Refused[1]{Traced(2)} == nullptr &&traced(""));
  delete (yes ? new Sized(Traced(1).id == 0) : new Sized(true));
  CHECK(traced("new12 +1 delete12 -1"));
  // Once the object is made, a later throw in the same expression does not free it.
  CHECK(throws([] { (new Sized, fail()); }) && traced("new12"));
}

struct Plain {
  int number;
  int Plain::*member;
};

static void initializers(int three) {
  const auto dirty = [] { return memset(arena, 0x55, sizeof arena); };
  CHECK(*new (dirty()) int() == 0 && *new (dirty()) double(1.5) == 1.5);
  const int *zeros = new (dirty()) int[three]();
  CHECK(zeros[0] == 0 && zeros[2] == 0 && arena[12] == 0x55);
  const int *some = new (dirty()) int[three]{7, 8};
  CHECK(some[1] == 8 && some[2] == 0 && arena[12] == 0x55);
  const int (*rows)[2] = new (dirty()) int[three][2]{{1, 2}, {3}};
  CHECK(rows[1][0] == 3 && rows[1][1] == 0 && rows[2][1] == 0 && arena[24] == 0x55);
  const char *text = new (dirty()) char[three * 2]{"abc"};
  CHECK(memcmp(text, "abc\0\0\0\x55", 7) == 0);
  const int *listed = new (dirty()) int[](4, 5);
  CHECK(listed[0] == 4 && listed[1] == 5);
  const Plain *plain = new (dirty()) Plain[three]();
  CHECK(plain[2].number == 0 && plain[2].member == nullptr);
  using Member = int Plain::*;
  CHECK((new (dirty()) Member[three]())[2] == nullptr);
}

struct Measured {
  ~Measured() {}
  static void *operator new[](size_t size) noexcept {
    requested = size;
    return nullptr;
  }
  static inline size_t requested;
  int data = 0;
};

template <typename Count> bool isRefused(Count count) {
  Measured::requested = 0;
  CHECK(new Measured[count]{{}, {}} == nullptr);
  return Measured::requested == 0;
}

int main() {
  functions();
  conditions(true);
  initializers(3);
  CHECK(!isRefused(2) && isRefused(1) && isRefused(-1) && isRefused<signed char>(-128));
  CHECK(isRefused(SIZE_MAX / 8) && !isRefused(SIZE_MAX / 8 - 2));
  int *optional = new (std::nothrow) int(5);
  CHECK(*optional == 5);
  delete optional;
}
