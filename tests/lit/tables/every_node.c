// One of each kind of node and cast that C has. clang_tables.py reads this file too.
// RUN: %check %s -std=gnu2y -fdefer-ts -fms-extensions -w
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : __builtin_trap())

typedef int Ints __attribute__((ext_vector_type(4)));
typedef float Floats __attribute__((ext_vector_type(4)));
struct Point {
  int x, y;
};
struct Line {
  struct Point from, to;
  unsigned width : 3;
};
union Number {
  int whole;
  float real;
};
int tentative;
const char *name = "name";

static int sum(int count, ...) {
  __builtin_va_list rest;
  __builtin_va_start(rest, count);
  int total = 0;
  while (count--)
    total += __builtin_va_arg(rest, int);
  __builtin_va_end(rest);
  return total;
}

static int statements(int start) {
  int total = 0;
  void *target = &&second;
  goto first;
first:
  goto *target;
second:
  for (int index = 0;; ++index) {
    _Defer total += 10;
    switch (index) {
    case 0:
      continue;
    case 1:
      [[fallthrough]];
    default:;
    }
    break;
  }
  do
    if (start)
      __asm__("" : "+r"(total));
  while (0);
  return total;
}

static void expressions(int two) {
  const struct Point origin = {1, two};
  struct Line line = {.from = origin, .from.x = 5, .width = 9};
  CHECK(line.from.x == 5 && line.from.y == 2 && line.to.y == 0 && line.width == 1);
  CHECK((two ?: 7) == 2 && (two ? 'a' : 0) == 97 && ({ two; }) == 2 && (int[]){3, 4}[two - 1] == 4);
  CHECK(_Generic(two, int: 1) && __builtin_choose_expr(0, 0, 1) && sizeof(int[two]) == 8);
  CHECK(__builtin_offsetof(struct Line, to) == 8 && __func__[0] == 'e' &&
        __builtin_LINE() == __LINE__);
  CHECK(__builtin_types_compatible_p(int, signed) && sum(2, 3, 4) == 7);
  const int bytes[] = {
#embed __FILE__ limit(2)
  };
  CHECK(bytes[1] == '/');

  _Atomic int shared = two;
  CHECK(shared == 2 && __c11_atomic_fetch_add(&shared, 1, __ATOMIC_SEQ_CST) == 2);
  Ints ints = two;
  ints.zw = (Ints){1, 2, 3, 4}.xy;
  CHECK(__builtin_convertvector(__builtin_shufflevector(ints, ints, 2, 1, 0, 3), Floats).x == 1.0f);
}

static void casts(int two, double half) {
  _Complex double complex = half + 2i;
  _Complex int whole = two;
  CHECK((double)complex == 0.5 && (_Bool)complex && (_Complex float)complex == 0.5f + 2.0fi);
  CHECK((int)whole == 2 && (_Bool)whole && (_Complex long long)whole == 2 &&
        (_Complex int)complex == 2i);
  CHECK((_Complex double)whole == (_Complex double)2.0 && (int)half == 0 && (_Bool)half &&
        (float)half == 0.5 && two * half == 1);
  CHECK(((union Number)two).whole == 2 && (_Bool)two && (_Bool)&two &&
        (long long)(char *)(long long)two == 2);
  int *null = 0;
  int *__ptr32 __uptr narrow = (int *__ptr32 __uptr)(int *)16;
  CHECK(!(void *)null && (int *)narrow == (int *)16);
}

int main(void) {
  CHECK(statements(1) == 20);
  expressions(2);
  casts(2, 0.5);
}
