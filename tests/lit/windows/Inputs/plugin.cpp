// A plugin with a static and a thread_local object.
#include "plugin.h"

Counts *counts;
int seven() {
  static volatile int value = 7;
  return value;
}

struct Global {
  int value = seven();
  ~Global() { ++counts->staticsDestroyed; }
} global;
struct Local {
  int value = seven();
  ~Local() { ++counts->localsDestroyed; }
};
thread_local Local local;
struct Impl : Plugin, Extra {
  int run(int x) override {
    if (x < 0)
      throw Error{x};
    return x + global.value + local.value;
  }
  int more() override { return 3; }
};
extern "C" __declspec(dllexport) Plugin *create(Counts *hostCounts) {
  counts = hostCounts;
  return new Impl;
}
