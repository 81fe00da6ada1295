// Storing a bit-field writes no byte of another memory location.
// RUN: %cxx -S -emit-llvm %s -o - | FileCheck %s

struct BeforeMember {
  int bits : 20;
  char member;
};
// CHECK-LABEL: define {{.*}}beforeMember
// CHECK: store i24
void beforeMember(BeforeMember &object) {
  object.bits = 1;
}

struct BeforeZeroWidth {
  int bits : 4;
  char : 0;
  int other : 4;
};
// CHECK-LABEL: define {{.*}}beforeZeroWidth
// CHECK: store i8
void beforeZeroWidth(BeforeZeroWidth &object) {
  object.bits = 1;
}

struct WithReusablePadding {
  WithReusablePadding();
  int bits : 9;
};
// CHECK-LABEL: define {{.*}}withReusablePadding
// CHECK: store i16
void withReusablePadding(WithReusablePadding &object) {
  object.bits = 1;
}
