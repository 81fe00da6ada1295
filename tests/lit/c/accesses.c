// What an access may assume about the memory it touches.
// RUN: %check %s
// RUN: %cc -S -emit-llvm %s -o - | FileCheck %s
#include "check.h"

struct Status {
  volatile int ready;
  int rest[8];
};

// CHECK-LABEL: @await(
// CHECK: call void @llvm.memcpy{{.*}}, i1 true)
int await(struct Status *shared) {
  struct Status seen;
  do
    seen = *shared;
  while (!seen.ready);
  return seen.rest[0];
}

typedef long long Vector __attribute__((vector_size(16), may_alias));
struct {
  _Alignas(16) char first;
  char bytes[40];
} buffer;

// A cast promises no more alignment than the variable has.
__attribute__((noinline)) static Vector exchange(Vector value) {
  const Vector old = *(Vector *)buffer.bytes;
  *(Vector *)&buffer.bytes[16] = value;
  return old + value;
}

struct Halves {
  short low, high;
};

// An assignment gives the value that it stored, without reading the object again.
// CHECK-LABEL: @publish(
// CHECK: store atomic
// CHECK-NOT: load atomic
// CHECK: ret
struct Halves publish(_Atomic struct Halves *shared, struct Halves value) {
  return *shared = value;
}

int labelled[4] __asm__("labelled_words") = {1};
extern void untyped __asm__("labelled_words");

static void addressesOfVoid(int index) {
  void *volatile start = &untyped;
  CHECK(start == labelled);
  CHECK(&start[index] == (char *)labelled + index && &(index[start]) == (char *)labelled + index);
}

int main(void) {
  addressesOfVoid(3);
  _Atomic struct Halves shared;
  CHECK(publish(&shared, (struct Halves){1, 2}).high == 2);
  CHECK(await(&(struct Status){1, {7}}) == 7);
  volatile int count = 2;
  buffer.bytes[0] = count;
  CHECK(exchange((Vector){count, 1})[0] == 4 && buffer.bytes[16] == 2);
}
