// Every way out of a scope runs its destructors once, in reverse order.
// RUN: %check %s -std=c++20
#include "trace.h"

static int manyExits(int way) {
  Traced outer(1);
  for (int turn = 0; turn < 2; ++turn) {
    Traced first(2);
    if (way == 0)
      return 10;
    Traced second(3);
    if (way == 1)
      break;
    if (way == 2)
      continue;
    if (way == 3)
      goto out;
    if (way == 4)
      goto further;
    note("end");
  }
  note("after");
out:
  note("out");
further:
  return 20;
}

static void backward() {
  int turns = 0;
  Traced kept(1);
again:
  Traced remade(2);
  {
    Traced inner(3);
    if (++turns < 2)
      goto again;
  }
}

static void intoAnEarlierBlock() {
  bool isSecond = false;
  {
  inside:
    note("inside");
    if (isSecond)
      return;
  }
  Traced left(1);
  isSecond = true;
  goto inside;
}

static void forwardWithinScope(bool skips) {
  Traced kept(1);
  if (skips) {
    Traced inner(2);
    goto later;
  }
  note("skipped");
later:
  note("later");
}

struct Two {
  Traced first, second;
};

static int outOfExpression(bool leaves) {
  Two two{1, Traced(2).id + ({
               Traced local(3);
               if (leaves)
                 return 0;
               2;
             })};
  return two.second.id;
}

static void outOfHandler(int way) {
  for (Traced loop(1);;) {
    try {
      throw Traced(2);
    } catch (const Traced &) {
      Traced local(3);
      if (way == 0)
        return;
      if (way == 1)
        break;
      if (way-- == 2)
        continue;
    }
  }
  note("after");
}

int main() {
  CHECK(manyExits(0) == 10 && traced("+1 +2 -2 -1"));
  CHECK(manyExits(1) == 20 && traced("+1 +2 +3 -3 -2 after out -1"));
  CHECK(manyExits(2) == 20 && traced("+1 +2 +3 -3 -2 +2 +3 -3 -2 after out -1"));
  CHECK(manyExits(3) == 20 && traced("+1 +2 +3 -3 -2 out -1"));
  CHECK(manyExits(4) == 20 && traced("+1 +2 +3 -3 -2 -1"));
  CHECK(manyExits(5) == 20 && traced("+1 +2 +3 end -3 -2 +2 +3 end -3 -2 after out -1"));
  CHECK((backward(), traced("+1 +2 +3 -3 -2 +2 +3 -3 -2 -1")));
  CHECK((intoAnEarlierBlock(), traced("inside +1 -1 inside")));
  CHECK((forwardWithinScope(true), traced("+1 +2 -2 later -1")));
  CHECK((forwardWithinScope(false), traced("+1 skipped later -1")));
  CHECK(outOfExpression(false) == 4 && traced("+1 +2 +3 -3 +4 -2 -4 -1"));
  CHECK(outOfExpression(true) == 0 && traced("+1 +2 +3 -3 -2 -1"));
  CHECK((outOfHandler(0), traced("+1 +2 +3 -3 -2 -1")));
  CHECK((outOfHandler(2), traced("+1 +2 +3 -3 -2 +2 +3 -3 -2 -1 after")));
}
