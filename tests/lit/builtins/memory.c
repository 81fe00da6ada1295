// Memory builtins, object sizes, hints, and which arguments they leave unevaluated.
// The runtime of 32-bit Windows has no __memset_chk.
// RUN: %check-64bit %s
#include "check.h"

#include <string.h>

struct Counted {
  struct {
    short count;
  };
  int items[] __attribute__((counted_by(count)));
};

static inline __attribute__((always_inline)) int isConstant(int value) {
  return __builtin_constant_p(value);
}

static size_t passedSize(void *const place __attribute__((pass_object_size(0)))) {
  return __builtin_object_size(place, 0);
}

static void checkCopies(void) {
  volatile size_t three = 3;
  char text[8] = "abcdefg";
  CHECK(__builtin_memmove(text + 1, text, three) == text + 1 && !strcmp(text, "aabcefg"));
  CHECK(__builtin_mempcpy(text, "xyz", three) == text + 3 && !strcmp(text, "xyzcefg"));
  CHECK(__builtin_memset(text, 0x100 + 'q', three) == text && !strcmp(text, "qqqcefg"));
  __builtin_bcopy("12", text, 2);
  __builtin_memcpy_inline(text + 2, "34", 2);
  __builtin_memset_inline(text + 4, '5', 1);
  __builtin_bzero(text + 5, three);
  CHECK(!strcmp(text, "12345"));
  CHECK(__builtin___memcpy_chk(text, "ab", 2, sizeof text) == text && text[1] == 'b');
  CHECK(__builtin___memset_chk(text, 'z', three, (size_t)-1) == text && text[2] == 'z');
  CHECK(__builtin_char_memchr(text, '4', sizeof text) == text + 3);

  const __WCHAR_TYPE__ *volatile wide = L"abc";
  CHECK(__builtin_wmemchr(wide, L'c', three) == wide + 2 && !__builtin_wmemchr(wide, L'c', 2));
  CHECK(__builtin_wmemcmp(wide, L"abd", three) < 0 && __builtin_wmemcmp(wide, L"aac", three) > 0);
  CHECK(__builtin_wmemcmp(wide, L"abd", three - 1) == 0);

  int streamed;
  __builtin_nontemporal_store(7, &streamed);
  CHECK(__builtin_nontemporal_load(&streamed) == 7);
}

static void checkSizes(void) {
  struct {
    char first[4], second[12];
  } pair;
  char *volatile unknown = pair.first;
  CHECK(__builtin_object_size(pair.first + 1, 0) == 15 &&
        __builtin_object_size(pair.first, 1) == 4);
  CHECK(__builtin_object_size(unknown, 0) == (size_t)-1 && __builtin_object_size(unknown, 2) == 0);
  CHECK(passedSize(pair.second) == 12);

  struct Counted *counted = malloc(sizeof *counted + 5 * sizeof(int));
  *__builtin_counted_by_ref(counted->items) = 5;
  CHECK(counted->count == 5 && __builtin_dynamic_object_size(counted->items, 1) == 20);
  counted->count = -1;
  CHECK(__builtin_dynamic_object_size(counted->items, 0) == 0);
  free(counted);
}

int main(void) {
  checkCopies();
  checkSizes();

  int steps = 0;
  CHECK(!__builtin_constant_p(++steps) && steps == 0);
  CHECK(__builtin_object_size(&steps + steps++, 0) == (size_t)-1 && steps == 0);
  CHECK(__builtin_expect(steps + 4, 0) == 4 && __builtin_unpredictable(steps == 0));
  CHECK(__builtin_expect_with_probability(3, steps++, 0.25) == 3 && steps == 1);
  __builtin_prefetch(&steps + steps++, 1, 0);
  CHECK(steps == 2 && __builtin_assume_aligned(&steps, 4) == &steps);
#ifdef __OPTIMIZE__
  CHECK(isConstant(3));
#else
  CHECK(!isConstant(3));
#endif
}
