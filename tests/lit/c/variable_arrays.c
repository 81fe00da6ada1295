// Variable-length arrays: sizes, indexing, parameters, and the stack that they give back.
// RUN: %check %s
#include "check.h"

static int evaluations;
static int counted(int value) {
  ++evaluations;
  return value;
}

static int corner(int rows, int columns, int grid[rows][columns]) {
  CHECK(sizeof grid[0] == columns * sizeof(int));
  return grid[rows - 1][columns - 1];
}

static void sizes(int n) {
  typedef int Row[counted(n)];
  n = 100;
  Row rows[2], other;
  CHECK(sizeof rows == 6 * sizeof(int) && sizeof other == 3 * sizeof(int) && evaluations == 1);
  CHECK(sizeof(char[counted(5)][2]) == 10 && evaluations == 2);
  CHECK(sizeof rows[counted(0)] == sizeof(Row) && evaluations == 3);
  CHECK(_Alignof(int[counted(1)]) == _Alignof(int) && evaluations == 3);
  __typeof__(rows) copy;
  static int (*kept)[sizeof copy / sizeof(int)];
  CHECK(sizeof *kept == sizeof rows);
}

static void arithmetic(int n) {
  int grid[n][n + 1];
  for (int i = 0; i < n; ++i)
    for (int j = 0; j <= n; ++j)
      grid[i][j] = i * 10 + j;
  int (*row)[n + 1] = grid;
  CHECK((*++row)[1] == 11 && row[1][0] == 20 && (row + 1) - grid == 2 && (*--row)[2] == 2);
  row += 2;
  CHECK(**row == 20 && corner(n, n + 1, grid) == 23);
  CHECK(((int (*)[n - 1]) grid)[2][1] == 11);
}

// The type of `?:` takes its bound from the arm that writes it.
static int chosen(int n, int *cells) {
  const int second = (*((n > 1 ? (int (*)[n])cells : (int (*)[])cells) + 1))[0];
  return second + (int)sizeof *(n > 1 ? (char (*)[n * 100]) cells : 0);
}

// What alloca gives in an array's scope outlives the array.
static int outlives(int n) {
  volatile char *kept;
  {
    volatile char passing[n];
    passing[0] = 1;
    kept = __builtin_alloca(8);
    kept[0] = passing[0];
  }
  volatile char *later = __builtin_alloca(n * 100);
  for (int i = 0; i < n * 100; ++i)
    later[i] = 0;
  return kept[0];
}

// Each of these would overflow the stack if it kept its arrays.
static void releases(int size) {
  for (int turn = 0; turn < 2000; ++turn) {
    volatile char buffer[size];
    buffer[0] = 1;
    if (turn % 2)
      continue;
    buffer[size - 1] = 2;
  }
  int turns = 0;
again:;
  volatile char buffer[size];
  buffer[0] = 1;
  if (++turns < 2000)
    goto again;
}

int main(int one, char **arguments) {
  sizes(one + 2);
  arithmetic(one + 2);
  CHECK(chosen(one + 1, (int[]){1, 2, 3, 4}) == 203);
  CHECK(outlives(one + 47) == 1);
  releases(one << 16);
  _Alignas(64) char aligned[one];
  CHECK((size_t)aligned % 64 == 0);
  int zeroed[one + 3] = {};
  CHECK(zeroed[0] == 0 && zeroed[3] == 0);
  int planes[2][3][one], plane = 0;
  CHECK(_Countof(planes[plane++]) == 3 && plane == 0);
  CHECK(_Countof(planes[0][plane++]) == 1 && plane == 1);
}
