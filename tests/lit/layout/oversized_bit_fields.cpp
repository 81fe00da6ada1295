// The bits of a bit-field beyond its type's width are padding.
// RUN: %check-itanium -w %s
#include "check.h"

struct Oversized {
  char before;
  signed char value : 40;
  bool flag : 9;
  char after;
};

int main() {
  Oversized object{1, -2, true, 3};
  CHECK(reinterpret_cast<signed char *>(&object)[4] == -2);
  CHECK((object.value += 130) == -128);
  CHECK(object.before == 1 && object.flag && object.after == 3);
}
