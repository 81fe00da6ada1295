// Assembly can name a `used` static function or variable that is in extern "C".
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
}
int viaAlias() __attribute__((alias("helper")));

asm(".text\n"
    "entry: push %rax\n"
    "  call helper\n"
    "  add counter(%rip), %eax\n"
    "  add nested(%rip), %eax\n"
    "  pop %rcx\n"
    "  ret");

int main() {
  CHECK(entry() == 17 && viaAlias() == 4);
}
