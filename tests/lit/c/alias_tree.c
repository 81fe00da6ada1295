// In LTO, Tenon's and Clang's code agree on which accesses may overlap.
// RUN: %mix %s -O2 -flto -fstrict-aliasing -Wno-gnu
// RUN: %mix-linux -xc++ %s -O2 -flto -fstrict-aliasing -Wno-gnu
// RUN: %mix-linux %s -O2 -flto -fno-pointer-tbaa -Wno-gnu
#include "check.h"

enum Colour { red, green };
struct __attribute__((may_alias)) Loose {
  int value;
};
struct Open {
  int count;
  int items[];
};
typedef struct {
  int value;
} Unnamed;
struct Opaque;

#define MEMBERS(each)                                                                              \
  each(Numbers, int *member) each(Unsigned, unsigned long *member)                                 \
      each(Text, const char *const *member) each(Bytes, void *member) each(Table, void **member)   \
          each(Rows, int *(*member)[3]) each(Tagged, struct Opaque *member)                        \
              each(Untagged, Unnamed **member) each(Colours, enum Colour *member)                  \
                  each(Code, void (*member)(void)) each(Enumerated, enum Colour member)            \
                      each(Exact, unsigned _BitInt(9) member)                                      \
                          each(Bits, short member : 3; int : 4; long long more : 40)               \
                              each(Aliasing, struct Loose member)                                  \
                                  each(Flexible, struct Open member)                               \
                                      each(Real, long double *member)

#define DECLARE(Name, members)                                                                     \
  struct Name {                                                                                    \
    int first;                                                                                     \
    members;                                                                                       \
  };                                                                                               \
  void set##Name(struct Name *object);
MEMBERS(DECLARE)

#if HALF == 1
#define DEFINE(Name, members)                                                                      \
  void set##Name(struct Name *object) {                                                            \
    object->first = 2;                                                                             \
  }
MEMBERS(DEFINE)
#else
// Once the other half is inlined, only the types can tell whether `left` and `right` differ.
#define DEFINE(Name, members)                                                                      \
  __attribute__((noinline)) int try##Name(struct Name *left, struct Name *right) {                 \
    left->first = 1;                                                                               \
    set##Name(right);                                                                              \
    return left->first;                                                                            \
  }
MEMBERS(DEFINE)

#define TRY(Name, members)                                                                         \
  {                                                                                                \
    struct Name object, *volatile hidden = &object;                                                \
    CHECK(try##Name(hidden, hidden) == 2);                                                         \
  }
int main(void) {
  MEMBERS(TRY)
}
#endif
