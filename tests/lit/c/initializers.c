// Designated initialisers and compound literals, as constants and at run time.
// RUN: %check %s -std=gnu23 -Wno-initializer-overrides
#include "check.h"

#include <string.h>

struct Point {
  int x, y;
};
struct Shape {
  char name[6];
  struct Point corners[3];
  union {
    char small;
    double large;
  };
  const char *label;
};

#define SHAPE(one)                                                                                 \
  {.corners[1] = {one, 2}, {3}, .large = 1.5, "label" + 1, .name = "ab", .corners[1].y = one + 4}

static void checkShape(const struct Shape *shape) {
  CHECK(memcmp(shape->name, "ab\0\0\0", 6) == 0 && shape->large == 1.5);
  CHECK(shape->corners[0].y == 0 && shape->corners[1].x == 1 && shape->corners[1].y == 5);
  CHECK(shape->corners[2].x == 3 && shape->corners[2].y == 0 && strcmp(shape->label, "abel") == 0);
}

static struct Shape constant = SHAPE(1);
static int sparse[1000] = {[2 ... 4] = 7, [998] = 1, 2};
static const int *inside = &sparse[998] + 1;
static struct Point *literal = (struct Point[]){{1, 2}, [2].y = 9};
static struct {
  int count;
  short items[];
} flexible = {3, {4, 5, 6}};
static struct Node {
  const struct Node *next;
} ring = {&ring};
static char exact[2] __attribute__((nonstring)) = "ok";

static struct Point origin(void) {
  return (struct Point){10, 20};
}

int main(int one, char **) {
  checkShape(&constant);
  struct Shape automatic = SHAPE(one);
  checkShape(&automatic);
  CHECK(sparse[1] == 0 && sparse[4] == 7 && *inside == 2 && literal[2].y == 9);
  CHECK(flexible.items[2] == 6 && ring.next == &ring && exact[1] == 'k');

  int ranged[40] = {[10 ... 19] = one + 1, 5};
  CHECK(ranged[9] == 0 && ranged[19] == 2 && ranged[20] == 5 && ranged[39] == 0);
  struct Shape updated = {.corners[0] = origin(), .corners[0].y = one};
  CHECK(updated.corners[0].x == 10 && updated.corners[0].y == 1);

  struct Point point = {1, 2};
  point = (struct Point){point.y, point.x};
  CHECK(point.x == 2 && point.y == 1);
  for (int turn = 0; turn < 2; ++turn) {
    int *fresh = (int[2]){turn};
    CHECK(fresh[0] == turn && fresh[1]++ == 0);
  }
  constexpr struct Point fixed = {3, 4};
  union Number {
    int integer;
    float real;
  } number = (union Number)1.0f;
  CHECK(fixed.y == 4 && number.integer == 0x3f800000);

  // A later designator replaces the whole of an array or a bit-field.
  struct Row {
    int cells[4];
    long long wide : 40;
  };
  struct {
    struct Row row;
  } table = {.row = (struct Row){{1, 2, 3, 4}, -1}, .row.cells = {9}, .row.wide = 5};
  CHECK(table.row.cells[0] == 9 && table.row.cells[3] == 0 && table.row.wide == 5);

  // Empty braces replace the whole of a union, in a constant too.
  struct Tagged {
    int tag;
    union Number number;
  };
  struct Outer {
    struct Tagged inner;
  };
  struct Tagged before = {one, {.integer = -1}};
  struct Outer copied = {.inner = before, .inner.number = {}};
  static struct Outer constant = {.inner = (struct Tagged){1, {-1}}, .inner.number = {}};
  CHECK(copied.inner.tag == 1 && copied.inner.number.integer == 0);
  CHECK(constant.inner.tag == 1 && constant.inner.number.integer == 0);
}
