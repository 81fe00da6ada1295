// A value for a range of elements is refused if it has side effects, as Clang refuses it.
// RUN: not %cc -c %s -o %t.o 2>&1 | FileCheck %s

int fill(int next) {
  // CHECK: range_designators.c:[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}}range designator
  int values[4] = {[0 ... 2] = ++next};
  return values[2];
}
