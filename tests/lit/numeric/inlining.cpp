// Small functions and structs keep their shadows and their names when they are inlined, and no
// operation on constants is folded away.
// RUN: %verdicts %s --flag=-std=c++20
#include <atomic>
#include <coroutine>
#include <cstdio>

volatile double big = 1e8, small = 1e-8;

struct Vector {
  float x, y, z;
  Vector operator+(const Vector &other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector operator-(Vector other) const {
    return {x - other.x, y - other.y, z - other.z}; /* CAUSE */
  }
};

static double viaOne(double tiny) {
  return (1 + tiny) - 1; /* CAUSE */
}
static double tiny() {
  return 1e-15;
}
static double fromConstants() {
  return (1 + tiny()) - 1; /* CAUSE */
}

struct Tagged {
  int tag;
  float value;
};
[[gnu::noinline]] Tagged same(Tagged tagged) {
  return tagged;
}

struct Generator {
  struct promise_type {
    Generator get_return_object() { return {decltype(handle)::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

static Generator suspended(double start) {
  const double sum = start + small;
  co_await std::suspend_always();
  std::printf("%g\n", sum - big); /* CAUSE */
}

int main() {
  const Vector far{1, 2, float(big)};
  std::printf("%g\n", (far + Vector{0, 0, 1} - far).z);
  std::printf("%g %g\n", viaOne(1e-15), fromConstants());
  std::printf("%g\n", same({1, float(big) + 1}).value - float(big)); /* CAUSE */
  std::atomic<double> total = big;
  total += small;
  std::printf("%g\n", total - big); /* CAUSE */
  suspended(big).handle.resume();
}
