// A plugin with a static and a thread_local object.
#include "plugin.h"

Counts *counts;
int seven() {
  static volatile int v = 7;
  return v;
}

struct Global {
  int v = seven();
  ~Global() { ++counts->statics_gone; }
} global;
struct Local {
  int v = seven();
  ~Local() { ++counts->locals_gone; }
};
thread_local Local local;
struct Impl : Plugin, Extra {
  int run(int x) override {
    if (x < 0)
      throw Error{x};
    return x + global.v + local.v;
  }
  int more() override { return 3; }
};
extern "C" __declspec(dllexport) Plugin *create(Counts *c) {
  counts = c;
  return new Impl;
}
