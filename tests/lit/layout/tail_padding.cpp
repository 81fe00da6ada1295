// Tail padding that another object uses, or that lies beyond a packed class, is never touched.
// RUN: %check-lp64 %s -w -std=c++20
#include "check.h"

#include <new>
#include <sys/mman.h>
#include <unistd.h>

struct Padded {
  Padded() = default;
  constexpr Padded(char flag) : count(1), flag(flag) {}
  long count;
  char flag;
};
union Either {
  [[no_unique_address]] Padded padded;
  char other;
};
struct Shared {
  char value = 42;
};
struct Holder : virtual Shared {
  Holder(const Padded &padded) : either{padded} {}
  [[no_unique_address]] Either either;
};

#pragma pack(push, 1)
struct AsMember {
  [[no_unique_address]] Padded padded;
};
struct AsBase : Padded {};
union AsVariant {
  [[no_unique_address]] Padded padded;
  char other;
};
#pragma pack(pop)
static_assert(sizeof(AsMember) == 9 && sizeof(AsBase) == 9 && sizeof(AsVariant) == 9);

[[gnu::noinline]] char flagOf(Padded copy) {
  return copy.flag;
}
[[gnu::noinline]] Padded copyOf(const AsBase *object) {
  return *object;
}

AsMember global;
[[gnu::noinline]] char copyBetweenStores() {
  global.padded.flag = 11;
  Padded copy = global.padded;
  global.padded.flag = 12;
  asm("" : : "r"(&copy) : "memory");
  return copy.flag;
}

int main() {
  CHECK(Holder(Padded(0)).value == 42);
  CHECK(copyBetweenStores() == 11);

  const size_t page = getpagesize();
  auto *pages = static_cast<char *>(
      mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
  char *const last = pages + page - 9;
  CHECK(flagOf((new (last) AsMember{Padded(3)})->padded) == 3);
  CHECK(copyOf(new (last) AsBase{Padded(4)}).flag == 4);
  CHECK((new (last) AsVariant{})->padded.flag == 0);
  const Padded five(5);
  CHECK(flagOf((new (last) AsVariant{five})->padded) == 5);
  try {
    throw reinterpret_cast<AsVariant *>(last)->padded;
  } catch (Padded caught) {
    CHECK(caught.flag == 5);
  }
}
