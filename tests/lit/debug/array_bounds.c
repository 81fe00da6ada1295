// gdb knows the run-time bounds of an array that is reached through a pointer.
// RUN: %cc -g %s -o %t
// RUN: gdb -batch -nx -ex 'break stop' -ex run -ex up -ex 'print *grid' -ex 'print *row' \
// RUN:   -ex 'whatis *changed' %t | FileCheck %s
// RUN: %check -g %s
// CHECK: = {1, 2, 3}
// CHECK-NEXT: = {3, 4}
// CHECK-NEXT: type = int []

void stop(void) {}

int inspect(int width, int grid[][width], int length, int changed[][length]) {
  length--;
  int (*row)[length] = (void *)&grid[0][2];
  stop();
  return (*row)[0];
}

int main(void) {
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  return inspect(3, grid, 3, grid) != 3;
}
