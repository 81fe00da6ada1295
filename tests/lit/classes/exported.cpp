// A DLL exports a class with its tables, closure and ??_D; a program imports and extends it.
// RUN: rm -rf %t && mkdir %t
// RUN: %cxx-win -shared -DAPI=dllexport -DLIBRARY %s -o %t/shapes.dll
// RUN: llvm-readobj --coff-exports %t/shapes.dll | FileCheck %s
// RUN: %clangxx-win -DAPI=dllimport %s %t/shapes.lib -o %t/main.exe && %run %t/main.exe
// RUN: %clangxx-win -shared -DAPI=dllexport -DLIBRARY %s -o %t/shapes.dll
// RUN: %cxx-win -O2 -DAPI=dllimport %s %t/shapes.lib -o %t/main.exe && %run %t/main.exe
// CHECK-DAG: Name: ??_7Square@@6B@
// CHECK-DAG: Name: ??_8Square@@7B@
// CHECK-DAG: Name: ??_DSquare@@QEAAXXZ
// CHECK-DAG: Name: ??_FSquare@@QEAAXXZ

struct __declspec(API) __declspec(novtable) Shape {
  virtual ~Shape() {}
  virtual int area() const = 0;
};

struct __declspec(API) Square : virtual Shape {
  Square(int side = 3) : side(side) {}
  ~Square() { ++destroyed; }
  int area() const override;
  int side;
  static int destroyed;
};

#ifdef LIBRARY
int Square::destroyed;
int Square::area() const {
  return side * side;
}
#else
#include "check.h"

struct Framed : Square {
  int area() const override { return Square::area() + 1; }
};

int main() {
  Shape *shape = new Framed;
  CHECK(shape->area() == 10 && dynamic_cast<Square *>(shape)->side == 3);
  delete shape;
  delete[] new Square[2];
  {
    Square local(5);
  }
  CHECK(Square::destroyed == 4);
}
#endif
