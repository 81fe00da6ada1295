// Elementwise, reducing and masked vector builtins.
// RUN: %check-itanium %s -lm
// RUN: %check-microsoft %s
#include "check.h"

typedef int Ints __attribute__((ext_vector_type(4)));
typedef unsigned char Bytes __attribute__((ext_vector_type(4)));
typedef float Floats __attribute__((ext_vector_type(4)));
typedef _Bool Mask __attribute__((ext_vector_type(4)));

#define HOLDS(vector, ...) __builtin_reduce_and((vector) == (__typeof__(vector)){__VA_ARGS__})

volatile Ints ints = {-3, 0, 5, 8};
volatile Bytes bytes = {1, 100, 200, 255};
volatile Floats floats = {-1.5f, 4, 9, 0.25f};

int main(void) {
  CHECK(HOLDS(__builtin_elementwise_abs(ints), 3, 0, 5, 8));
  CHECK(HOLDS(__builtin_elementwise_max(ints, -ints), 3, 0, 5, 8));
  CHECK(HOLDS(__builtin_elementwise_min(bytes, (Bytes)150), 1, 100, 150, 150));
  CHECK(HOLDS(__builtin_elementwise_add_sat(bytes, bytes), 2, 200, 255, 255));
  CHECK(HOLDS(__builtin_elementwise_ctzg(ints, (Ints)-1), 0, -1, 0, 3));
  CHECK(HOLDS(__builtin_elementwise_popcount(bytes), 1, 3, 3, 8));
  CHECK(HOLDS(__builtin_elementwise_floor(floats), -2, 4, 9, 0));
  CHECK(HOLDS(__builtin_elementwise_sqrt(floats * floats), 1.5f, 4, 9, 0.25f));
  CHECK(__builtin_reduce_add(ints) == 10 && __builtin_reduce_min(ints) == -3);
  CHECK(__builtin_reduce_max(bytes) == 255 && __builtin_reduce_maximum(floats) == 9);

  const Mask mask = {1, 0, 0, 1};
  int memory[4] = {10, 20, 30, 40};
  CHECK(HOLDS(__builtin_masked_load(mask, memory, (Ints)7), 10, 7, 7, 40));
  CHECK(HOLDS(__builtin_masked_expand_load(mask, memory, (Ints)7), 10, 7, 7, 20));
  CHECK(HOLDS(__builtin_masked_gather(mask, (Ints){2, 9, 9, 1}, memory, (Ints)7), 30, 7, 7, 20));
  __builtin_masked_store(mask, (Ints){1, 2, 3, 4}, memory);
  CHECK(memory[0] == 1 && memory[1] == 20 && memory[3] == 4);
  __builtin_masked_compress_store(mask, (Ints){5, 6, 7, 8}, memory);
  CHECK(memory[0] == 5 && memory[1] == 8 && memory[2] == 30);
}
