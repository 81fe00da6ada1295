// gdb understands classes, templates, namespaces, lambdas and structured bindings.
// RUN: %cxx -std=c++20 -g %s -o %t
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cxx -std=c++20 -g -O2 -c %s -o %t.o && llvm-dwarfdump --verify %t.o

namespace shapes {
struct Shape {
  virtual ~Shape() {}
  virtual int area() const = 0;
  int id = 7;
  static int made;
};
int Shape::made = 1;

template <typename Length, int Count> class Polygon : public virtual Shape {
public:
  int area() const override { return sides[0] * sides[1]; }

private:
  Length sides[Count] = {3, 4};
};
} // namespace shapes

struct Owner {
  long value;
  ~Owner() {}
};
struct Point {
  int x, y;
};

int measure(const shapes::Shape &shape, Owner owner) {
  using namespace shapes;
  auto [x, y] = Point{5, 6};
  auto scaled = [&shape, x](int factor) {
    int area = shape.area();
    return area * factor + x;
  };
  return scaled(y);
}

int main() {
  return measure(shapes::Polygon<short, 2>(), {9}) != 77;
}

// GDB: break shapes::Polygon<short, 2>::area
// GDB: run
// GDB: print *this
// CHECK: = {<shapes::Shape> = {{.*}}id = 7, static made = 1}, {{.*}}sides = {3, 4}}
// GDB: backtrace
// CHECK: #0 shapes::Polygon<short, 2>::area (this=
// CHECK: operator(){{.*}}factor=6) at {{.*}}gdb.cpp:37
// CHECK-NEXT: in measure (shape=..., owner=...) at {{.*}}gdb.cpp:40
// GDB: break gdb.cpp:38
// GDB: continue
// GDB: print x
// CHECK: = 5
// GDB: up
// GDB: print y
// CHECK: = 6
// GDB: print owner.value
// CHECK: = 9
// GDB: print Shape::made
// CHECK: = 1
// GDB: set print object on
// GDB: print shape
// CHECK: = (const shapes::Polygon<short, 2> &)
