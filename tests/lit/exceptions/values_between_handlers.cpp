// A variable keeps its value from one handler, through a later try block, to that one's handler.
// RUN: %check %s
// RUN: %check-microsoft %s -O2 -flto
#include "check.h"

volatile int stepsLeft[2];
__attribute__((noinline)) int step(int round) {
  if (--stepsLeft[round] == 0)
    throw 0;
  return stepsLeft[round];
}

__attribute__((noinline)) int lastValue(int value) {
  try {
    value += step(0);
    value *= step(0);
    step(0);
    return -1;
  } catch (int) {
  }
  try {
    step(1);
    value += 1000;
    step(1);
    return -2;
  } catch (int) {
    return value;
  }
}

int main() {
  const int afterFirst[] = {5, 6, 7};
  for (int first = 0; first < 3; ++first)
    for (int second = 0; second < 2; ++second) {
      stepsLeft[0] = first + 1;
      stepsLeft[1] = second + 1;
      CHECK(lastValue(5) == afterFirst[first] + second * 1000);
    }
}
