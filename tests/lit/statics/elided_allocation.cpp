// The optimiser may drop an allocation that an expression makes, but not a direct call.
// RUN: %cxx -O2 -S -emit-llvm %s -o - | FileCheck %s

// CHECK-LABEL: @expression(
// CHECK-NOT: call
// CHECK: ret i32 3
extern "C" int expression() {
  const int *number = new int(3);
  const int value = *number;
  delete number;
  return value;
}

// CHECK-LABEL: @direct(
// CHECK: call {{.*}}@_Znwm(
extern "C" void direct() {
  operator delete(operator new(4));
}
