// A value for a range of elements is evaluated once, as with GCC.
// RUN: %check %s -w
// RUN: %check-linux -xc++ %s -w -Wno-c++11-narrowing
// RUN: gcc -w %s -I%S/../include -o %t && %t
// RUN: not %cxx -w -Wno-c++11-narrowing -xc++ -DOWNING -c %s -o %t.o 2>&1 | FileCheck %s
#include "check.h"

struct Point {
  int x, y;
};
typedef int Pair __attribute__((vector_size(8)));

static int calls;
static struct Point make(void) {
  struct Point made = {++calls, 7};
  return made;
}

#ifdef __cplusplus
struct Counted {
  int number = ++calls;
  int other;
};
int global[3] = {[0 ... 2] = rand() | 1};
#endif

int main(void) {
  int next = 1;
  long long values[5] = {[0 ... 2] = next++, [4] = 9};
  CHECK(next == 2 && values[0] == 1 && values[2] == 1 && values[3] == 0 && values[4] == 9);
  int rows[2][3] = {[0 ... 1][0 ... 2] = next++};
  CHECK(next == 3 && rows[0][0] == 2 && rows[1][2] == 2);
  struct Point members[3] = {[0 ... 2].y = next++}, braced[2] = {[0 ... 1] = {next++, 6}};
  CHECK(next == 5 && members[2].y == 3 && members[2].x == 0 && braced[1].x == 4 &&
        braced[1].y == 6);
  struct {
    int before;
    struct {
      unsigned bits : 4;
    } inner[2];
  } nested = {1, {[0 ... 1].bits = next++}};
  CHECK(next == 6 && nested.inner[0].bits == 5 && nested.inner[1].bits == 5);
  Pair pairs[2] = {[0 ... 1] = {next++, 1}};
  CHECK(next == 7 && pairs[1][0] == 6);
  int overridden[3] = {[0 ... 2] = next++, [0] = 0};
  CHECK(next == 8 && overridden[0] == 0 && overridden[1] == 7 && overridden[2] == 7);
  for (int turn = 0; turn < 2; ++turn) {
    int *literal = (int[2]){[0 ... 1] = ({
                              int inner = next++;
                              inner;
                            })};
    CHECK(next == 9 + turn);
#ifndef __cplusplus
    CHECK(literal[1] == 8 + turn);
#endif
  }
  struct Point made[3] = {[0 ... 2] = make()};
  CHECK(calls == 1 && made[0].x == 1 && made[2].x == 1 && made[2].y == 7);
#ifdef __clang__
  struct Point updated[2] = {[0 ... 1] = make(), [0].y = 0};
  CHECK(calls == 2 && updated[0].x == 2 && updated[0].y == 0 && updated[1].y == 7);
#endif
#ifdef __cplusplus
  CHECK(global[0] == global[2]);
  // A default member initialiser is each element's own.
  Counted counted[4] = {[0 ... 1].other = next++};
  CHECK(next == 11 && calls == 6 && counted[1].number == 4 && counted[1].other == 10);
#endif
}

#ifdef OWNING
struct Owner {
  Owner(int);
  ~Owner();
};
// CHECK: range_designators.c:[[#@LINE+1]]:{{[0-9]+}}: error: a range designator cannot share
Owner owners[2] = {[0 ... 1] = ++calls};
#endif
