// Assembly can name a `used` static function or variable that is in extern "C". An `alias` or an
// `ifunc` can name any static there.
// RUN: %check-linux %s
#include "check.h"

extern "C" {
[[gnu::used]] static int helper() {
  return 4;
}
[[gnu::used]] static int counter = 3;
namespace inner {
[[gnu::used]] static int nested = 10;
}
int entry();
static int five() {
  return 5;
}
static int (*resolve())() {
  return five;
}
}
int viaResolver() __attribute__((ifunc("resolve")));
int viaAlias() __attribute__((alias("helper")));

asm(".text\n"
    "entry: push %rax\n"
    "  call helper\n"
    "  add counter(%rip), %eax\n"
    "  add nested(%rip), %eax\n"
    "  pop %rcx\n"
    "  ret");

int main() {
  CHECK(entry() == 17 && viaAlias() == 4 && viaResolver() == 5);
}
