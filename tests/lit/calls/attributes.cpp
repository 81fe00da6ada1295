// What the optimiser and the back end are told about functions.
// RUN: %cxx -O2 -Xclang -disable-llvm-passes -fstack-protector-strong -fstack-clash-protection \
// RUN:   -S -emit-llvm %s -o - | FileCheck %s
// RUN: %cxx -S -emit-llvm %s -o - | FileCheck %s --check-prefix=PLAIN

struct Wide {
  long values[4];
  int get() const;
};
void *allocate(int) __attribute__((malloc, alloc_size(1), returns_nonnull, assume_aligned(32)));
Wide compute(Wide) __attribute__((const));

// CHECK: define {{.*}}noundef signext i8 @_Z6narrowcb(i8 noundef signext %{{.*}}, i1 noundef zeroext
// CHECK-SAME: #[[NARROW:[0-9]+]]
// One return needs neither a slot for the result nor a block of its own.
// PLAIN-LABEL: @_Z6narrowcb
// PLAIN-COUNT-2: alloca
// PLAIN-NOT: {{alloca|br }}
// PLAIN: ret i8
char narrow(char value, bool) {
  return value;
}

// CHECK: define {{.*}} @_Z8pointersPiRK4Wide(ptr noalias noundef %
// CHECK-SAME: ptr noundef nonnull align 8 dereferenceable(32) %
// CHECK: call void @_Z7compute4Wide({{.*}}sret{{.*}}byval{{.*}}) #[[COMPUTE:[0-9]+]]
// CHECK: call noalias noundef nonnull align 32 ptr @_Z8allocatei(i32 noundef 8) #[[ALLOCATE:[0-9]+]]
void *pointers(int *__restrict, const Wide &wide) {
  compute(wide).get();
  return allocate(8);
}

// CHECK: define {{.*}} @_Z6vectorv() #[[VECTOR:[0-9]+]]
__attribute__((target("avx2"), cold, no_stack_protector)) void vector() {}

// CHECK: define {{.*}} @_Z10statementsv()
// CHECK: call void @_Z6vectorv() #[[KEPT:[0-9]+]]
void statements() {
  [[clang::noinline, clang::nomerge]] vector();
}

// CHECK-DAG: #[[KEPT]] = { cold noinline nomerge }
// CHECK-DAG: #[[NARROW]] = { mustprogress nounwind sspstrong uwtable {{.*}}"probe-stack"="inline-asm"{{.*}}"target-cpu"="x86-64"
// CHECK-DAG: #[[VECTOR]] = { cold mustprogress nounwind optsize uwtable {{.*}}+avx2,
// CHECK-DAG: #[[COMPUTE]] = { nounwind willreturn memory(argmem: readwrite) }
// CHECK-DAG: #[[ALLOCATE]] = { allocsize(0) }
// PLAIN: noinline nounwind optnone uwtable "frame-pointer"="all"
