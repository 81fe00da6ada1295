// Stepping through a C program shows the lines and the values that Clang's build shows.
// RUN: %python %root/tests/harness/lit_tools/stepping.py --build %build %s
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define SWAP(left, right)                                                                          \
  do {                                                                                             \
    int held = left;                                                                               \
    left = right;                                                                                  \
    right = held;                                                                                  \
  } while (0)

typedef struct {
  int x, y;
} Point;
struct Flags {
  unsigned low : 3;
  int high : 9;
};
enum Kind { Small, Large };
static int released;

static void release(int *handle) {
  released += *handle;
}

static int twice(int value) {
  return value * 2;
}

static Point shifted(Point point, int by) {
  Point result = point;
  result.x += by;
  return result;
}

static int sign(int value) {
  if (value < 0)
    return -1;
  else if (value == 0) {
    return 0;
  }
  return 1;
}

static void nothing(void) {}

static void early(int value) {
  if (value) {
    return;
  }
  released++;
}

static int sum(int count, ...) { // Clang stops here more often
  va_list rest = {};
  va_start(rest, count);
  int total = 0;
  while (count--)
    total += va_arg(rest, int);
  va_end(rest);
  return total;
}

static int loops(int limit) {
  int total = 0;
  for (int index = 0; index < limit; ++index) {
    if (index == 1)
      continue;
    total += index;
  }
  for (int index = 0; //
       index < 2;     //
       ++index)
    total++;
  while (total > 3) {
    total--;
  }
  while (1) {
    if (++total > 4)
      break;
  }
  for (;;) {
    total++;
    if (total > 6) {
      break;
    }
  }
  do {
    total--;
  } while (total > 5);
  do {
    total++;
  } while (0);
  return total;
}

static int choose(enum Kind kind, int value) {
  switch (kind) {
  case Small:
    value++;
    break;
  case Large: {
    int extra = 5;
    value += extra;
  }
  default:
    value--;
  }
  switch (value) {
  case 100:
    return 0;
  }
  return value;
}

static int nested(int first, int second) {
  int taken = 0;
  if (first)
    if (second)
      taken = 1;
    else
      taken = 2;
  else
    taken = 3;
  for (int round = 0; round < 2; ++round)
    if (round)
      taken++;
    else
      taken--;
  for (int round = 0; round < 2; ++round) {
    if (round)
      taken++;
  }
  while (taken < 4)
    switch (taken++) {
    case 1:
      first++;
      break;
    default:
      second++;
    }
  return first ? //
             twice(first)
               : twice(second);
}

static int jumps(int count) {
  int rounds = 0;
again:
  rounds++;
  if (rounds < count)
    goto again;
  goto done;
done:
  return rounds;
}

static int guarded(int value) {
  __attribute__((cleanup(release))) int outer = 1;
  {
    __attribute__((cleanup(release))) int inner = 2;
    if (value)
      return 7;
    value++;
  } // Tenon stops here more often
  return value;
}

static int expressions(int first, int second) {
  int both = first > 0 && //
             second > 0;
  int either = first > 5 ||       //
               twice(second) > 1; //
  int chosen = both               //
                   ? twice(first)
                   : twice(second);
  int nested = twice(    //
      twice(first) +     //
      sum(2, second, 1)) //
      ;
  if (first > 0 && //
      second > 5)  //
    chosen++;
  Point corner = {
      twice(first),
      twice(second),
  };
  int block = 0;
  (void)({
    int inner = corner.x;
    block = inner + 1;
  });
  chosen = //
      -nested;
  chosen++, //
      either--;
  return both + either + //
         chosen + block;
}

static int arrays(int count) {
  static int calls = 10;
  int grid[count][2], *cleared = memset(grid, 0, sizeof grid);
  grid[1][1] = ++calls;
  char text[8] = "abc";
  struct Flags flags = {5, -7};
  _Complex double wave = 1.5;
  const int fixed = 4;
  SWAP(grid[1][1], count);
  return grid[1][1] + text[0] + flags.low + (int)wave + fixed;
}

static int compare(const void *left, const void *right) {
  return *(const int *)left - *(const int *)right;
}

int main(void) {
  Point point = shifted((Point){1, 2}, 3);
  int total = sign(-1) + sign(0) + sign(1);
  nothing();
  early(1);
  early(0);
  total += loops(3);
  total += choose(Small, 1);
  total += choose(Large, 1);
  total += nested(1, 1);
  total += nested(1, 0);
  total += nested(0, 0);
  total += jumps(2);
  total += guarded(0);
  total += guarded(1);
  total += expressions(1, 2);
  total += arrays(2);
  int numbers[] = {2, 1};
  qsort(numbers, 2, sizeof *numbers, compare);
  return total == point.x;
}
