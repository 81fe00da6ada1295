// Variables are initialised in the order of their definitions, inline ones too, at every level and
// whatever the linker drops.
// RUN: %check %s -std=c++20
// RUN: %check %s -std=c++20 -O2 -flto -fuse-ld=lld
// RUN: %check-microsoft %s -std=c++20 -Wl,/opt:ref
#include "check.h"

volatile int seed = 41;

inline int first = seed + 1;
int second = first;
inline int third = second + 1;
struct Holder {
  static inline int fourth = third + 1;
};
static int fifth = Holder::fourth + 1;

// An instantiated variable can use what precedes its first use, and be used by what follows.
template <int N> int chain = chain<N - 1> + 1;
template <> int chain<0> = fifth;
template <typename T> struct Lazy {
  static int value;
};
template <typename T> int Lazy<T>::value = chain<3> + 1;
static int readLazy() {
  return Lazy<char>::value;
}
int sixth = readLazy();
template <typename T> int unreached = sixth + 1;

// One that is inline, or instantiated explicitly, starts there, though nothing is seen to use it.
int enrolled;
template <typename T> struct Plugin {
  static inline int number = ++enrolled;
  static int other;
};
template <typename T> int Plugin<T>::other = enrolled += 10;
int *kept = &Plugin<char>::number;
int afterKept = enrolled;
int afterNamed = (static_cast<void>(Plugin<long>::number), enrolled);
template int Plugin<short>::other;
int afterExplicit = enrolled;

// A use that a vtable leads to does not bring one ahead of what it reads itself.
struct Widget {
  Widget() { seed = seed + 0; }
  virtual int label();
} widget;
int prefix = seed;
template <typename T> int suffixed = prefix + 1;
int Widget::label() {
  return suffixed<int>;
}

// The optimiser can run the second of these at compile time, and not the first.
int early, late;
[[gnu::constructor]] static void runsFirst() {
  early = seed;
}
[[gnu::constructor]] static void runsSecond() {
  late = early + 1;
}

#ifndef _WIN32
int argumentCount;
char **arguments;
[[gnu::constructor]] static void takesArguments(int count, char **words) {
  argumentCount = count;
  arguments = words;
}
#endif

inline thread_local int firstInThread = seed + 1;
thread_local int secondInThread = firstInThread + 1;
inline thread_local int thirdInThread = secondInThread + 1;

// No code is left that refers to these, yet their constructors run.
int members, inlines, globals;
template <int &Count> struct Enrol {
  Enrol() { ++Count; }
  void ensure() {}
};
template <typename T> struct Pool {
  static thread_local Enrol<members> slot;
};
template <typename T> thread_local Enrol<members> Pool<T>::slot;
inline thread_local Enrol<inlines> shared;
inline Enrol<globals> unused;

int main(int count, char **words) {
  CHECK(first == 42 && second == 42 && third == 43 && Holder::fourth == 44 && fifth == 45);
  CHECK(sixth == 49 && unreached<int> == 50);
  CHECK(afterKept == 1 && afterNamed == 2 && afterExplicit == 12 && widget.label() == 42);
  CHECK(early == 41 && late == 42);
#ifndef _WIN32
  CHECK(argumentCount == count && arguments == words);
#endif
  CHECK(thirdInThread == 44 && secondInThread == 43);
  Pool<char>::slot.ensure();
  shared.ensure();
  CHECK(members == 1 && inlines == 1 && globals == 1);
}
