// Which unit defines a vtable, and which structor variants share their code.
// RUN: %cxx -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: not grep _ZN6InlineC1Ev %t.ll

struct Keyed {
  Keyed();
  virtual void key();
};
Keyed::Keyed() {}
void Keyed::key() {}
// CHECK-DAG: @_ZTV5Keyed = {{(dso_local )?}}unnamed_addr constant
// CHECK-DAG: @_ZTI5Keyed = {{(dso_local )?}}constant
// CHECK-DAG: @_ZN5KeyedC1Ev = {{.*}}alias {{.*}}@_ZN5KeyedC2Ev

struct Elsewhere {
  virtual void key();
} elsewhere;
// CHECK-DAG: @_ZTV9Elsewhere = external

struct Inline {
  Inline() {}
  virtual void key();
} inlined;
inline void Inline::key() {}
// CHECK-DAG: @_ZTV6Inline = linkonce_odr

template <typename> struct Instance {
  Instance() {}
  virtual ~Instance() {}
};
template struct Instance<int>;
// CHECK-DAG: @_ZTV8InstanceIiE = weak_odr
// CHECK-DAG: define weak_odr {{.*}}@_ZN8InstanceIiEC2Ev({{.*}} comdat($_ZN8InstanceIiEC5Ev)
// CHECK-DAG: define weak_odr {{.*}}@_ZN8InstanceIiED0Ev({{.*}} comdat($_ZN8InstanceIiED5Ev)
// CHECK-DAG: @_ZN8InstanceIiED1Ev = weak_odr {{.*}}alias

// The unit of the C++ runtime that defines this class also defines the type_info of `int`.
namespace __cxxabiv1 {
struct __fundamental_type_info {
  virtual ~__fundamental_type_info();
};
__fundamental_type_info::~__fundamental_type_info() {}
} // namespace __cxxabiv1
// CHECK-DAG: @_ZTIi = {{(dso_local )?}}constant
// CHECK-DAG: @_ZTIPKi = {{(dso_local )?}}constant
