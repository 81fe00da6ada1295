// `annotate` leaves in the IR the marks that Clang's does, and changes no behaviour.
// RUN: %check %s
// RUN: %cxx -c -Rpass=baseline %s -o %t.o 2>&1 | grep 'the baseline back end compiled'
// RUN: not grep 'on a' %t.o
// RUN: %cxx -S -emit-llvm %s -o - | FileCheck %s
// RUN: %clangxx -S -emit-llvm %s -o - | FileCheck %s
#include "check.h"

#define MARK(...) __attribute__((annotate(__VA_ARGS__)))

inline int named() {
  return 1;
}

// CHECK-DAG: [[FILE:@.*]] = {{.*}}annotations.cpp\00", section "llvm.metadata"
// CHECK-DAG: [[GLOBAL:@.*]] = {{.*}}c"on a global\00", section "llvm.metadata"
// CHECK-DAG: [[MORE:@.*]] = {{.*}} { i32 7, ptr @_Z5namedv }, section "llvm.metadata"
// CHECK-DAG: [[FIELD:@.*]] = {{.*}}c"on a field\00"
// CHECK-DAG: [[FUNCTION:@.*]] = {{.*}}c"on a function\00"
// CHECK-DAG: [[PARAMETER:@.*]] = {{.*}}c"on a parameter\00"
// CHECK-DAG: [[LOCAL:@.*]] = {{.*}}c"on a local\00"
// CHECK-DAG: [[VALUE:@.*]] = {{.*}}c"on a value\00"

// CHECK-DAG: { ptr @global, ptr [[GLOBAL]], ptr [[FILE]], i32 [[#@LINE+1]], ptr [[MORE]] }
MARK("on a global", 7, &named) int global = 1;

struct Fields {
  MARK("on a field") int field;
  MARK("on a field") int bits : 3;
  MARK("on a field") int &reference;
};

// CHECK-DAG: { ptr @atoi, ptr [[FUNCTION]], ptr [[FILE]], i32 [[#@LINE+1]], ptr null }
extern "C" MARK("on a function") int atoi(const char *);

// CHECK-DAG: { ptr @_ZZ3sumiR6FieldsE4kept, ptr [[LOCAL]], ptr [[FILE]], i32 {{[0-9]+}}, ptr null }
// CHECK-DAG: { ptr @_Z3sumiR6Fields, ptr [[FUNCTION]], ptr [[FILE]], i32 [[#@LINE+1]], ptr null }
MARK("on a function") int sum(MARK("on a parameter") int parameter, Fields &fields) {
  // CHECK: @llvm.var.annotation{{.*}}, ptr [[PARAMETER]], ptr [[FILE]], i32 [[#@LINE-1]], ptr null)
  // CHECK: @llvm.var.annotation{{.*}}, ptr [[LOCAL]], ptr [[FILE]], i32 [[#@LINE+1]], ptr null)
  MARK("on a local") int local = parameter;
  MARK("on a local") static int kept = 3;
  int [[clang::annotate_type("on a type")]] typed = kept;
  // CHECK-COUNT-2: @llvm.ptr.annotation{{.*}}, ptr [[FIELD]], ptr [[FILE]]
  typed += fields.field + fields.bits + fields.reference;
  // CHECK: @llvm.annotation.i32{{.*}}, ptr [[VALUE]], ptr [[FILE]], i32 [[#@LINE+1]])
  return __builtin_annotation(local, "on a value") + typed;
}

int main() {
  Fields fields{10, 2, global};
  CHECK(sum(atoi("100"), fields) == 116);
}
