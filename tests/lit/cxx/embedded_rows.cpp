// An `#embed` gives an array of a class its bound, and fills its rows.
// RUN: printf 'abcdef' > %t.txt
// RUN: %check %s -std=c++20 -Wno-c23-extensions -Wno-missing-braces -DFILE_NAME='"%t.txt"'
#include "check.h"

struct Letter {
  constexpr Letter(int code = 0) : code(code + 1) {}
  int code;
};
struct Word {
  char first;
  Letter rest[5];
};

template <int Extra> int countWith() {
  const Letter letters[] = {
      Extra,
#embed FILE_NAME
  };
  return sizeof letters / sizeof *letters;
}

int main() {
  constexpr Letter unbounded[] = {
#embed FILE_NAME
  };
  static_assert(sizeof unbounded == 6 * sizeof(Letter));
  char sized[unbounded[5].code];
  Letter rows[][3] = {
#embed FILE_NAME
  };
  Word word{
#embed FILE_NAME
  };
  const Letter *made = new Letter[]{
#embed FILE_NAME
  };
  CHECK(sizeof sized == 'g' && sizeof rows == sizeof unbounded && rows[1][2].code == 'g');
  CHECK(word.first == 'a' && word.rest[4].code == 'g' && made[5].code == 'g' &&
        countWith<1>() == 7);
}
