// Rival covariant overrides in a diamond are beyond the Microsoft ABI, and only that.
// RUN: not %cxx-win -c %s -o %t.obj 2>&1 | FileCheck %s
// RUN: %check-itanium %s

struct Top {
  virtual Top *self() { return this; }
};
struct Left : virtual Top {
  Left *self() override { return this; }
};
struct Right : virtual Top {
  Right *self() override { return this; }
};
// CHECK: ambiguous_vftable.cpp:[[@LINE+1]]:8: error: the Microsoft ABI cannot give 'Bottom' a vftable
struct Bottom : Left, Right {
  Bottom *self() override { return this; }
};

int main() {
  Bottom bottom;
  Right *volatile right = &bottom;
  return right->self() != right;
}
