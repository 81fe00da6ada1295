// Call plans are right down to the register: a trampoline puts each argument where `tenon abi`
// says, calls a function that Clang compiled, and takes the result from where it says.
// RUN: %tenon abi show %S/Inputs/shapes.h --target=aarch64-linux-gnu --json | %python %S/Inputs/plans.py > %t.h
// RUN: %clang-aarch64 -w -DHALF=2 -c %S/calls.c -o %t.o
// RUN: %cc-aarch64 -DPLANS='"%t.h"' %s %t.o -o %t && %run %t
#include "Inputs/shapes.h"
#include "check.h"

static struct Machine {
  unsigned char x[10][8], v[8][16], stack[256][1];
} machine;

void enter(struct Machine *machine, void *function);
__asm__("enter: stp x29, x30, [sp, -32]!; str x19, [sp, 16]; mov x19, x0; mov x16, x1\n"
        "  sub sp, sp, 256; mov x9, 0\n"
        "1: add x10, x19, x9; ldr x10, [x10, 208]; str x10, [sp, x9]\n"
        "  add x9, x9, 8; cmp x9, 256; b.ne 1b\n"
        "  .irp n, 0, 1, 2, 3, 4, 5, 6, 7; ldr q\\n, [x19, 80 + 16 * \\n]; .endr\n"
        "  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8; ldr x\\n, [x19, 8 * \\n]; .endr\n"
        "  blr x16\n"
        "  stp x0, x1, [x19]; stp q0, q1, [x19, 80]; stp q2, q3, [x19, 112]\n"
        "  add sp, sp, 256; ldr x19, [sp, 16]; ldp x29, x30, [sp], 32; ret");

#define PUT(place, value, offset, size) memcpy(machine.place, (char *)&value + offset, size);
#define PUT_ADDRESS(place, value) memcpy(machine.place, &(void *){&value}, 8);
#define GET(place, offset, size) memcpy((char *)&result + offset, machine.place, size);
#define CALL(name, before, after)                                                                  \
  {                                                                                                \
    name##Type early, late, result;                                                                \
    fill(&early, sizeof early), fill(&late, sizeof late), memset(&result, 0, sizeof result);       \
    memset(&machine, 0, sizeof machine);                                                           \
    before enter(&machine, name);                                                                  \
    after CHECK(isFilled(&result, sizeof result));                                                 \
    ++calls;                                                                                       \
  }

int main(void) {
  int calls = 0, integer = 5;
  double real = 6;
#include PLANS
#define COUNT(...) +1
  CHECK(calls == TYPES(COUNT));
}
