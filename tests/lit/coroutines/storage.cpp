// What a coroutine keeps has its alignment, and `alloca` works in one and in what is inlined there.
// RUN: %check %s -std=c++20
#include "check.h"

#include <coroutine>
#include <stdint.h>
#include <string.h>

[[gnu::noinline]] static bool isAligned(const void *address, uintptr_t alignment) {
  asm("" : "+r"(address));
  return reinterpret_cast<uintptr_t>(address) % alignment == 0;
}

/// Gives blocks that are aligned only as `new` must align them, each differently.
struct Arena {
  alignas(256) char bytes[4096];
  size_t offset, size;
  int blocks;
} static arena;

template <size_t PromiseAlignment> struct Job {
  struct alignas(PromiseAlignment) promise_type {
    static void *operator new(size_t size) {
      arena.offset += __STDCPP_DEFAULT_NEW_ALIGNMENT__;
      arena.size = size;
      ++arena.blocks;
      CHECK(arena.offset + size < sizeof arena.bytes);
      memset(arena.bytes, 0x5A, sizeof arena.bytes);
      return arena.bytes + arena.offset;
    }
    static void operator delete(void *block, size_t size) {
      CHECK(block == arena.bytes + arena.offset && size == arena.size);
      CHECK(arena.bytes[arena.offset - 1] == 0x5A && arena.bytes[arena.offset + size] == 0x5A);
      --arena.blocks;
    }
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(int value) { result = value; }
    void unhandled_exception() {}
    int result;
  };

  [[gnu::noinline]] int finish() {
    while (!handle.done()) {
      volatile char scribble[2048] = {};
      handle.resume();
    }
    CHECK(isAligned(&handle.promise(), PromiseAlignment));
    const int result = handle.promise().result;
    handle.destroy();
    return result;
  }
  std::coroutine_handle<promise_type> handle;
};

struct alignas(128) Line {
  char bytes[128];
};

static Job<4> withLocal() {
  Line line;
  memset(&line, 1, sizeof line);
  const bool before = isAligned(&line, 128);
  co_await std::suspend_always();
  co_return before &&isAligned(&line, 128) && line.bytes[127] == 1;
}

static Job<4> withParameter(Line line) {
  co_await std::suspend_always();
  co_return isAligned(&line, 128) && line.bytes[0] == 2;
}

static Job<64> withPromise() {
  co_await std::suspend_always();
  co_return 1;
}

[[gnu::noinline]] static int fill(char *bytes, int count) {
  memset(bytes, 6, count);
  return bytes[count - 1];
}
[[gnu::always_inline]] inline int withAlloca(int count) {
  return fill(static_cast<char *>(__builtin_alloca(count)), count);
}
[[gnu::always_inline]] inline int withArray(int count) {
  char bytes[count];
  return fill(bytes, count);
}

static Job<4> inlining(int count) {
  co_await std::suspend_always();
  const int sum = withAlloca(count) + withArray(count);
  co_await std::suspend_always();
  co_return sum;
}

static Job<4> ownAlloca(int count) {
  char *blocks[3];
  for (char *&block : blocks) {
    block = static_cast<char *>(__builtin_alloca_with_align(count, 512));
    fill(block, count);
    block[0] = &block - blocks;
    co_await std::suspend_always();
  }
  co_return isAligned(blocks[1], 64) && blocks[0][0] == 0 && blocks[2][0] == 2 &&
      blocks[0][count - 1] == 6;
}

int main(int argc, char **) {
  for (int turn = 0; turn < 20; ++turn) {
    CHECK(withLocal().finish() == 1);
    CHECK(withParameter({{2}}).finish() == 1);
    CHECK(withPromise().finish() == 1);
  }
  CHECK(inlining(argc * 100).finish() == 12);
  CHECK(ownAlloca(argc * 100).finish() == 1);
  CHECK(arena.blocks == 0);
}
