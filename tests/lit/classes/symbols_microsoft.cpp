// What a Microsoft unit defines for others, though it has no use for it itself.
// RUN: %cxx-win -O2 -S -emit-llvm %s -o - | FileCheck %s

struct Padding {
  virtual void pad();
};
struct Base {
  virtual Base *self();
};
struct Derived : Padding, Base {
  Derived *self() override;
};
Derived *Derived::self() {
  return this;
}
// CHECK-DAG: define weak_odr {{.*}}@"?self@Derived@@QEAAPEAUBase@@XZ"

// Only a unit with `new[]` has the destructor that deletes arrays.
struct Single {
  virtual ~Single();
};
struct Many {
  virtual ~Many();
};
Single *single = new Single;
Many *many = new Many[2];
// CHECK-DAG: @"??_ESingle@@UEAAPEAXI@Z" = weak {{.*}}alias {{.*}}@"??_GSingle@@UEAAPEAXI@Z"
// CHECK-DAG: define weak {{.*}}@"??_EMany@@UEAAPEAXI@Z"
