// A header of the program's own, whose names reach the debugger only where they are used.
#pragma once

constexpr int rows = 6;
constexpr int slots = 9;
constexpr int neverUsed = 1;
enum Level { Low = 20, High };
enum { Bound = 3 };
struct OnlyCast {
  int cast;
};
struct OnlyMeasured {
  char bytes[24];
};
struct OnlyAllocated {
  int allocated;
};
struct NeverUsed {
  int never;
};
typedef long NeverNamed;
