// Attributes that say where a variable lives.
// RUN: %check-itanium %s
// RUN: %cc -S -emit-llvm %s -o - | FileCheck %s
#include "check.h"

int unset __attribute__((loader_uninitialized));
// CHECK: @distant = {{.*}}code_model "large"
int distant __attribute__((model("large"))) = 2;

int main(void) {
  unset = 1;
  CHECK(unset + distant == 3);
}
