// gdb prints the constants, types and variables that code names, though they have left no code.
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: %cxx -w -std=c++20 -g %s -o %t && gdb -batch -nx -x %t.gdb %t \
// RUN:   | FileCheck %s --check-prefixes=CHECK,COPIED
// RUN: %cxx -w -std=c++20 -gdwarf-4 -O2 %s -o %t
// RUN: sed /precise/Q %t.gdb > %t.short && gdb -batch -nx -x %t.short %t | FileCheck %s
// RUN: %cxx -w -std=c++20 -g -c %s -o %t.o && llvm-dwarfdump --verify %t.o
// RUN: %cxx -w -std=c++20 -g -O2 -flto %s -o %t && %t
// RUN: %cxx -w -std=c++20 -g -S -emit-llvm %s -o - | FileCheck %s --check-prefix=USED
// RUN: %cxx -w -std=c++20 -g -fno-eliminate-unused-debug-types %s -o %t
// RUN: gdb -batch -nx -ex 'ptype NeverUsed' -ex 'whatis NeverNamed' %t \
// RUN:   | FileCheck %s --check-prefix=ALL
// USED-NOT: name: "{{[nN]}}ever
// ALL: int never;
// ALL: type = long
#include "Inputs/library.h"

#include <cstdint>
#include <getopt.h>

static const int limit = -77;
namespace sizes {
constexpr unsigned long long widest = -1;
constexpr double half = 0.5;
constexpr float third = 0.25F;
constexpr long double precise = 1.5L;
constexpr __int128 huge = __int128(1) << 64;
} // namespace sizes
constexpr bool isOn = true;
constexpr const char *title = "tenon";
constexpr Level level = High;
struct Entry {
  int key;
  const char *text;
  short extra[3];
};
constexpr Entry entry = {4, "four", {1, 2, 3}};
int target = 31;
constexpr int *pointer = &target;
int &alias = target;
template <int Number> constexpr int doubled = 2 * Number;
template <typename Element> using Two = Element[2];
Two<short> two;
constexpr int inMember = 5;
struct Limits {
  static const int most = 99;
  static constexpr double ratio = 1.25;
  char buffer[inMember];
};
struct Elsewhere {
  Elsewhere();
  static const int version = 12;
};
int successor(int number) {
  return number + 1;
}
constexpr int (*step)(int) = successor;
struct Packed {
  [[clang::preferred_type(Level)]] unsigned level : 5;
} packed = {High};
struct Pair {
  int first, second;
};
auto [globalFirst, globalSecond] = Pair{41, 42};

volatile int sink;
__attribute__((noinline)) void stop() {
  sink = 0;
}

int main(int count, char **words) {
  typedef unsigned Local;
  char grid[rows] = {};
  static_assert(entry.key == 4);
  switch (count) {
  case Low:
    return 1;
  }
  sink = limit + sizes::widest + sizes::half + sizes::third + sizes::precise + sizes::huge + isOn;
  sink = title[count] + level + *pointer + alias + doubled<slots> + Limits::most + Limits::ratio;
  sink = Elsewhere::version + ((OnlyCast *)words)->cast + sizeof(OnlyMeasured) + (Local)Bound;
  sink = optind + (std::uint16_t)grid[count] + globalSecond;
  sink = step(packed.level);
  delete new OnlyAllocated;
  stop();
  return sink;
}

// GDB: break stop
// GDB: run
// GDB: up
// GDB: print limit
// CHECK: = -77
// GDB: print sizes::widest
// CHECK-NEXT: = 18446744073709551615
// GDB: print sizes::half + sizes::third
// CHECK-NEXT: = 0.75
// GDB: print isOn
// CHECK-NEXT: = true
// GDB: print title
// CHECK-NEXT: "tenon"
// GDB: print level
// CHECK-NEXT: = High
// GDB: print *pointer + alias
// CHECK-NEXT: = 62
// GDB: print doubled<9> + slots + rows + inMember
// CHECK-NEXT: = 38
// GDB: print Limits::most + Limits::ratio
// CHECK-NEXT: = 100.25
// GDB: print Elsewhere::version
// CHECK-NEXT: = 12
// GDB: print Low + Bound
// CHECK-NEXT: = 23
// GDB: print sizeof(OnlyCast) + sizeof(OnlyMeasured) + sizeof(OnlyAllocated) + sizeof(Local)
// CHECK-NEXT: = 36
// GDB: whatis two
// CHECK-NEXT: type = Two<short>
// GDB: print packed
// CHECK-NEXT: = {level = High}
// GDB: print optind
// CHECK-NEXT: = 1
// GDB: print sizeof(std::uint16_t)
// CHECK-NEXT: = 2
// GDB: print globalSecond
// CHECK-NEXT: = 42
// GDB: print sizes::precise
// COPIED-NEXT: = 1.5
// GDB: print sizes::huge
// COPIED-NEXT: = 18446744073709551616
// GDB: print entry.key + entry.extra[2]
// COPIED-NEXT: = 7
// GDB: print step
// COPIED-NEXT: <successor(int)>
