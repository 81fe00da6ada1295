// The bounds of variable arrays in the parameters and the bodies of blocks and lambdas.
// RUN: %check-linux %s -std=c++20 -w -fblocks -lBlocksRuntime
// RUN: not %cxx -std=c++20 -w -fblocks -DUNCAPTURED -c %s -o %t.o 2>&1 | grep 'array_bounds.cpp:.*without a capture of its bound'
#include "check.h"

template <class Element> size_t sizeInLambda(int count) {
  typedef Element Row[count];
  count = 0;
  return [&] {
    Row own;
    return sizeof own;
  }();
}

int main(int one, char **) {
  int flat[3] = {1, 2, 3}, grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  CHECK(^(int count, int values[count]) {
    return values[count - 1];
  }(3, flat) == 3);
  CHECK(^(int count, void *rows) {
    return ((int (*)[count])rows)[1][1];
  }(3, grid) == 5);
  CHECK([](int count, int values[count]) { return values[count - 1]; }(3, flat) == 3);
  int (*pointer)(int, int *) = [](int count, int values[count++]) { return count; };
  CHECK(pointer(3, flat) == 4);

  int width = one + 2;
  typedef int Row[width];
  Row row, matrix[one + 1];
  Row *rows = (Row *)grid;
  width = 100;
  CHECK([&] { return sizeof row + sizeof matrix; }() == 9 * sizeof(int));
  CHECK([&] { return [&] { return rows[1][1]; }(); }() == 5);
  CHECK([=] { return rows[1][2]; }() == 6);
  CHECK([&](auto index) { return rows[index][0]; }(1) == 4);
  CHECK([&] { return sizeof(Row); }() == 3 * sizeof(int));
  auto &alias = row;
  CHECK([&] { return sizeof alias; }() == 3 * sizeof(int));
  CHECK([=] {
    Row own;
    return sizeof own;
  }() == 3 * sizeof(int));
  CHECK([one](auto) {
    return [=] {
      Row own[2];
      return sizeof own;
    }();
  }(0) == 6 * sizeof(int));
  CHECK(sizeInLambda<short>(5) == 5 * sizeof(short));
  bool (*isNull)(void *) = [](void *address) { return (Row *)address == nullptr; };
  CHECK(isNull(nullptr));
#ifdef UNCAPTURED
  [] { Row own; }();
#endif
  CHECK(^{
    return sizeof(Row);
  }() == 3 * sizeof(int));
  CHECK(^{
    return ^{
      Row own;
      return sizeof own;
    }();
  }() == 3 * sizeof(int));
}
