// Pointers to different types are different types to alias analysis, but for those that C lets mix.
// RUN: %check %s -O2 -fstrict-aliasing -std=c23
// RUN: %cc -O2 -std=c23 -S -o - %s | not grep unlessFolded
// RUN: %cc -O2 -std=c23 -fno-pointer-tbaa -S -o - %s | grep unlessFolded
#include "check.h"

void unlessFolded(void);
struct Left;
struct Right;
enum Colour : unsigned { red };

void distinct(struct Left **left, struct Right **right, struct Right *value) {
  *left = 0;
  *right = value;
  if (*left)
    unlessFolded();
}

#define MIXES(name, One, Other)                                                                    \
  __attribute__((noinline)) int name(One *one, Other *other, Other value) {                        \
    *one = 0;                                                                                      \
    *other = value;                                                                                \
    return *one != 0;                                                                              \
  }

MIXES(withVoid, int *, void *)
MIXES(withVoids, int **, void **)
MIXES(withSign, int *, unsigned *)
MIXES(withConst, int **, const int *const *)
MIXES(withEnumeration, unsigned *, enum Colour *)

/// Since C23 the two structs are compatible.
__attribute__((always_inline)) static inline void setLocal(void *place, void *value) {
  struct Local {
    int member;
  } **other = place;
  *other = value;
}
__attribute__((noinline)) int withLocalTag(void *place, void *same) {
  struct Local {
    int member;
  } **one = place;
  *one = 0;
  setLocal(same, same);
  return *one != 0;
}

int main(void) {
  void *volatile place = malloc(sizeof(void *));
  CHECK(withVoid(place, place, place) && withVoids(place, place, place) &&
        withSign(place, place, place));
  CHECK(withConst(place, place, place) && withEnumeration(place, place, place) &&
        withLocalTag(place, place));
}
