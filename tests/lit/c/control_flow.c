// Statement expressions, computed goto, case ranges, and jumps into the middle of things.
// RUN: %check %s
#include "check.h"

struct Triple {
  long a, b, c;
};

static int firstNegative(const int *values) {
  for (int sum = 0;; ++values)
    sum += ({
      if (*values < 0)
        return sum;
      if (*values == 0)
        continue;
      *values;
    });
}

static void statementExpressions(void) {
  CHECK(firstNegative((int[]){1, 0, 2, -1}) == 3);
  CHECK(({
          struct Triple triple = {1, 2, 3};
          triple;
        }).c == 3);
  const int labelled = ({
    __label__ done;
    int value = 4;
    goto done;
    value = 5;
  done:
    value;
  });
  CHECK(labelled == 4);
}

static int interpret(const unsigned char *code) {
  static void *const handlers[] = {&&stop, &&increment, &&twice};
  static const int distances[] = {0, &&twice - &&increment};
  int value = 0;
  goto *handlers[*code++];
increment:
  ++value;
  goto *handlers[*code++];
twice:
  value *= 2;
  if (*code == 3)
    goto *(&&increment + distances[*++code]);
  goto *handlers[*code++];
stop:
  return value;
}

static int classify(long long value) {
  switch (value) {
  case -5 ... - 1:
    return 1;
  case 'a' ... 'z':
    return 2;
  default:
    return 0;
  case 1000 ... 1LL << 40:
    ++value;
    __attribute__((fallthrough));
  case 7:
    return value == 7 ? 3 : 4;
  }
}

static int unrolled(int count) {
  int steps = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
    int skipped;
  case 0:
    do {
      ++steps;
    case 2:
      ++steps;
    case 1:
      skipped = 1;
      steps += skipped;
    } while (--rounds > 0);
  }
  return steps;
}

static int intoDeadCode(int value) {
  if (value)
    goto inside;
  if (0) {
  inside:
    return 1;
  }
  return value ?: 2;
}

// A loop's condition is within the loop.
static int breakFromCondition(void) {
  int rounds = 0;
  for (int outer = 0; outer < 3; ++outer, ++rounds) {
    do {
    } while (({
      if (outer >= 0)
        break;
      1;
    }));
  }
  return rounds;
}

#define ON_TURN(turn, jump)                                                                        \
  ({                                                                                               \
    if (++turns == (turn))                                                                         \
      jump;                                                                                        \
    turns < 4;                                                                                     \
  })

// So is its increment, and `continue` in either goes where it would from the body.
static void jumpsFromHeads(void) {
  int turns = 0, bodies = 0, steps = 0;
  for (;; ON_TURN(3, break))
    ++bodies;
  CHECK(bodies == 3);
  for (turns = bodies = 0; turns < 4; ON_TURN(1, continue))
    ++bodies;
  CHECK(bodies == 3);
  for (turns = bodies = 0; ON_TURN(1, continue); ++steps)
    ++bodies;
  CHECK(bodies == 2 && steps == 3);
  turns = bodies = 0;
  while (ON_TURN(1, continue))
    ++bodies;
  CHECK(bodies == 2);
  turns = bodies = 0;
  do
    ++bodies;
  while (ON_TURN(1, continue));
  CHECK(bodies == 3);
}

static int labelInDeadExpression(void) {
  void *volatile address = &&skipped;
  return address != 0;
  (void)({
    skipped:
      2;
  });
}

int main(void) {
  CHECK(labelInDeadExpression());
  jumpsFromHeads();
  CHECK(breakFromCondition() == 3);
  statementExpressions();
  CHECK(interpret((const unsigned char[]){1, 2, 2, 1, 0}) == 5);
  CHECK(interpret((const unsigned char[]){1, 2, 3, 0}) == 3);
  CHECK(classify(-6) == 0 && classify(-5) == 1 && classify('z') == 2 && classify(7) == 3);
  CHECK(classify(1LL << 40) == 4 && classify((1LL << 40) + 1) == 0 && classify(999) == 0);
  CHECK(unrolled(7) == 7 && unrolled(9) == 9);
  CHECK(intoDeadCode(1) == 1 && intoDeadCode(0) == 2);
}
