// What only ELF offers: indirect functions, destructor functions and bounds of sections.
// RUN: %cc %s -o %t && %t | FileCheck %s
// RUN: %cc -O2 -fPIC %s -o %t && %t | FileCheck %s
#include <stdio.h>

static int chosen(int x) {
  return x * 2;
}
static int (*resolve(void))(int) {
  return chosen;
}
int indirect(int) __attribute__((ifunc("resolve")));

__attribute__((used, section("entries"))) static const int one = 1, two = 2;
extern const int __start_entries[], __stop_entries[];

__attribute__((destructor(200))) static void later(void) {
  puts("later");
}
__attribute__((destructor)) static void sooner(void) {
  puts("sooner");
}

// CHECK: 42 2
// CHECK-NEXT: sooner
// CHECK-NEXT: later
int main(void) {
  printf("%d %d\n", indirect(21), (int)(__stop_entries - __start_entries));
}
