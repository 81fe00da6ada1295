// Each thread initialises and destroys its own variables, and threads agree on a static local.
// RUN: %mix %s -std=c++20
#include "check.h"

#include <atomic>
#include <thread>

inline std::atomic<int> made, destroyed;
struct PerThread {
  PerThread() { ++made; }
  ~PerThread() { ++destroyed; }
  int value = 1;
};

extern thread_local PerThread object;
extern thread_local PerThread array[2];
extern thread_local const PerThread &reference;
extern thread_local int constant;
extern constinit thread_local int declaredConstant;
inline thread_local PerThread inlineObject;
template <typename T> thread_local PerThread instantiated;

inline std::atomic<int> attempts;
[[gnu::always_inline]] inline int contended() {
  static int value = [] {
    const int attempt = ++attempts;
    for (int turn = 0; turn < 200; ++turn)
      std::this_thread::yield();
    if (attempt == 1)
      throw attempt;
    return attempt;
  }();
  return value;
}

void touchInOtherHalf();
int contendInOtherHalf();

#if HALF == 1
thread_local PerThread object;
thread_local PerThread array[2];
thread_local const PerThread &reference = PerThread();
thread_local int constant = 40;
constinit thread_local int declaredConstant = 50;

void touchInOtherHalf() {
  ++object.value, ++array[1].value, ++constant, ++declaredConstant;
  ++inlineObject.value, ++instantiated<int>.value;
}
int contendInOtherHalf() {
  return contended();
}
#else
static thread_local int *ownAddress = &constant;

static void useAll() {
  CHECK(reference.value == 1 && object.value == 1 && instantiated<int>.value == 1);
  touchInOtherHalf();
  CHECK(object.value == 2 && array[0].value == 1 && array[1].value == 2);
  CHECK(*ownAddress == 41 && declaredConstant == 51);
  CHECK(inlineObject.value == 2 && instantiated<int>.value == 2);
}

static void contend(bool here) {
  try {
    CHECK((here ? contended() : contendInOtherHalf()) == 2);
  } catch (int attempt) {
    CHECK(attempt == 1);
  }
}

int main() {
  useAll();
  CHECK(made == 6);
  std::thread(useAll).join();
  CHECK(made == 12 && destroyed == 6);

  std::thread threads[4];
  for (int index = 0; index < 4; ++index)
    threads[index] = std::thread(contend, index % 2);
  for (std::thread &each : threads)
    each.join();
  CHECK(attempts == 2);

  // Naming a variable is enough to initialise it.
  std::thread([] { (void)inlineObject; }).join();
  CHECK(made > 12);
}
#endif
