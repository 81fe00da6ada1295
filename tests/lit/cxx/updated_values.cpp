// The value of an increment or assignment is what it stored, and the object is not read again.
// RUN: %check %s
// RUN: %cxx -w -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not='load {{atomic|volatile}}'
#include "check.h"

_Atomic(int) tickets;
volatile int port;

extern "C" {
// CHECK-LABEL: @take(
// CHECK: atomicrmw add
int take() {
  return ++tickets;
}

// CHECK-LABEL: @take_several(
// CHECK: atomicrmw add
int take_several(int count) {
  return (void)count, tickets += count;
}

// CHECK-LABEL: @reset(
// CHECK: store atomic
int reset(int value) {
  return tickets = value;
}

// CHECK-LABEL: @advance(
// CHECK: load volatile
// CHECK: store volatile
int advance() {
  return ++port;
}
}

int main() {
  CHECK(take() == 1 && take_several(3) == 4 && reset(9) == 9 && take() == 10);
  CHECK(advance() == 1);
  struct {
    int narrow : 3;
  } bits = {2};
  CHECK(++bits.narrow == 3 && (bits.narrow += 1) == -4);
}
