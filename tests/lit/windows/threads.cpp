// Thread-safe statics, with a first attempt that throws, and thread_local objects.
// RUN: %check-windows -std=c++20 %s
// RUN: %check-win32 -std=c++20 %s
#include "check.h"

#include <stdlib.h>
#include <windows.h>

volatile LONG tries, thrown, made, gone;
struct Once {
  int v;
  Once() {
    Sleep(20);
    if (InterlockedIncrement(&tries) == 1)
      throw 1;
    v = 42;
  }
};
int once() {
  static Once object;
  return object.v;
}

struct Local {
  DWORD id = GetCurrentThreadId();
  Local() { InterlockedIncrement(&made); }
  ~Local() { InterlockedIncrement(&gone); }
};
thread_local Local outer;
thread_local int plain = 5;
DWORD WINAPI work(void *) {
  try {
    once();
  } catch (int) {
    InterlockedIncrement(&thrown);
  }
  thread_local Local inner;
  CHECK(once() == 42 && plain++ == 5 && outer.id == GetCurrentThreadId() && inner.id == outer.id);
  return 0;
}
// The main thread's thread_locals must be destroyed before statics.
struct Last {
  ~Last() {
    CHECK(made == gone);
    _exit(0);
  }
} last;

int main() {
  HANDLE threads[8];
  for (auto &thread : threads)
    thread = CreateThread(0, 0, work, 0, 0, 0);
  WaitForMultipleObjects(8, threads, TRUE, INFINITE);
  CHECK(tries == 2 && thrown == 1 && gone == 16 && made == 17 && outer.id == GetCurrentThreadId());
  return 99;
}
