// gdb prints each kind of name that a function can use, and finds the one that the source means.
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: %cxx -std=c++23 -g %s -o %t && gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cxx -std=c++23 -g -c %s -o %t.o && llvm-dwarfdump --verify %t.o
// RUN: %check -std=c++23 -g %s
// RUN: %check-linux -std=c++23 -g -Og %s
#include <tuple>

volatile int sink;
__attribute__((noinline)) void stop() {
  sink = 0;
}
// GDB: break stop
// GDB: define see
// GDB: frame apply level 1 -q print $arg0
// GDB: end

struct Padding {};
struct Fields {
  char letter;
  unsigned low : 3;
  int high : 9;
  int &bound;
};
struct Derived : Padding, Fields {};

void bindings() {
  int referent = 8;
  Derived object{{}, {'a', 5, -7, referent}};
  auto &[letter, low, high, bound] = object;
  auto [number, ratio] = std::tuple(3, 0.5);
  auto [real, imaginary] = __extension__(1.0 + 2.0i);
  union {
    struct {
      short left, right;
    };
    int both;
  };
  left = 1, right = 2;
  stop();
  // GDB: run
  // GDB: see high
  // CHECK: = -7
  // GDB: see low*100+bound*10+right
  // CHECK-NEXT: = 582
  // GDB: see number+ratio+imaginary
  // CHECK-NEXT: = 5.5
}

struct Owner {
  int member = 50;
  void captures(int parameter) {
    constexpr int uncaptured = 6;
    static int shared = 7;
    auto [first, second] = std::tuple(1, 2);
    int byReference = 3;
    [this, parameter, &byReference, second, made = 4] {
      sink = member + parameter + byReference + second + made + uncaptured + shared;
      stop();
    }();
    // GDB: continue
    // GDB: see member+parameter+byReference+second+made+uncaptured+shared
    // CHECK: = 77
    [*this]() mutable {
      member++;
      stop();
    }();
    // GDB: continue
    // GDB: see member
    // CHECK: = 51
    [parameter](this const auto &self) {
      sink = parameter;
      stop();
    }();
    // GDB: continue
    // GDB: see parameter
    // CHECK: = 5
  }
};

void capturesArray(int count) {
  int sized[count];
  sized[0] = 1, sized[1] = 2;
  [&] {
    sink = sized[0];
    stop();
  }();
  // GDB: continue
  // GDB: see sized
  // CHECK: = {1, 2}
}

struct List {
  int items[1] = {13};
};

void hiding() {
  int name = 1;
  List list;
  {
    int other = name;
    stop();
    int name = other + 1;
    stop();
  }
  // GDB: continue
  // GDB: see name
  // CHECK: = 1
  // GDB: continue
  // GDB: see name
  // CHECK: = 2
  for (int list : (stop(), list.items))
    stop();
  // GDB: continue
  // GDB: see list
  // CHECK: = {items = {13}}
  // GDB: continue
  // GDB: see list
  // CHECK: = 13
  while (int name = 3) {
    stop();
    break;
  }
  // GDB: continue
  // GDB: see name
  // CHECK: = 3
  switch (int name = 4) {
  default:
    stop();
  }
  // GDB: continue
  // GDB: see name
  // CHECK: = 4
  try {
    throw 5;
  } catch (int name) {
    stop();
  }
  // GDB: continue
  // GDB: see name
  // CHECK: = 5
  {
    static int name = 6;
    stop();
  }
  // GDB: continue
  // GDB: see name
  // CHECK: = 6
  stop();
  // GDB: continue
  // GDB: see name
  // CHECK: = 1
}

enum class Colour { Red, Green };
int global = 60;

template <int *Address, auto Null, double Ratio, Padding Empty, List Object> void arguments() {
  using enum Colour;
  sink = *Address + Object.items[0] + (int)Green;
  stop();
  // GDB: continue
  // GDB: see *Address+Object.items[0]+Ratio
  // CHECK: = 73.5
  // GDB: see Green
  // CHECK-NEXT: = Colour::Green
}

int main() {
  bindings();
  Owner().captures(5);
  capturesArray(2);
  hiding();
  arguments<&global, nullptr, 0.5, {}, {}>();
}
