// GCC's assembly statements, with each kind of operand.
// RUN: %check-x86_64 %s -fasm-blocks
#include "check.h"

typedef int Ints __attribute__((vector_size(16)));
struct Pair {
  short low, high;
};

static void checkRegisters(void) {
  int sum = 1, twice;
  __asm__("addl %[more], %0" : "+r"(sum) : [more] "ir"(4));
  __asm__("movl %1, %0\n\taddl %1, %0" : "=&r"(twice) : "r"(sum));
  CHECK(sum == 5 && twice == 10);

  unsigned low, high;
  __asm__("mull %3" : "=a"(low), "=d"(high) : "0"(1U << 31), "rm"(6U) : "cc");
  CHECK(low == 0 && high == 3);

  // Tied operands of different widths share the wider register.
  long long widened;
  unsigned char narrowed;
  __asm__("" : "=r"(widened) : "0"(sum));
  __asm__("shrl $8, %1" : "=r"(narrowed) : "0"(0x1231 + high));
  CHECK((int)widened == 5 && narrowed == 0x12);

  register long long pinned __asm__("r10") = 40;
  __asm__("addq $2, %%r10" : "+r"(pinned));
  CHECK(pinned == 42);

  _Bool less;
  int equal;
  __asm__("cmpl %3, %2" : "=@ccl"(less), "=@ccz"(equal) : "r"(sum), "r"(twice));
  CHECK(less && !equal);

  double real = 1.5;
  Ints ints = {1, 2, 3, 4};
  __asm__("addsd %0, %0\n\tpaddd %1, %1" : "+x"(real), "+x"(ints));
  CHECK(real == 3 && ints[3] == 8);

  struct Pair pair = {1, 2};
  struct {
    unsigned before : 3, field : 5;
  } bits = {7, 2};
  __asm__("roll $16, %0\n\tincl %1" : "+r"(pair), "+r"(bits.field));
  CHECK(pair.low == 2 && pair.high == 1 && bits.field == 3 && bits.before == 7);
}

static void checkMemory(void) {
  int array[3] = {1, 2, 3}, index = 0, copy;
  __asm__("incl %0" : "+m"(array[index++]));
  __asm__("incl %0" : "+rm"(array[index++]));
  __asm__("movl %1, %0" : "=r"(copy) : "m"(array[2]));
  CHECK(index == 2 && array[0] == 2 && array[1] == 3 && copy == 3);
  __asm__ volatile("movl $9, 8(%0)" : : "r"(array) : "memory");
  __asm__("movl %1, %0" : "=r,m"(copy) : "m,r"(array[2]));
  CHECK(copy == 9);
}

// Outputs are valid on every path.
static int jump(int choice) {
  int output;
  __asm__ goto("leal 10(%q1), %0\n\tcmpl $1, %1\n\tje %l[one]\n\tjg %l3"
               : "=&r"(output)
               : "r"(choice)
               : "cc"
               : one, more);
  return output;
one:
  return output + 100;
more:
  return output + 200;
}

static int microsoftBlock(int input) {
  int output;
  __asm {
    mov eax, input
    add eax, 3
    mov output, eax
  }
  return output;
}

int main(void) {
  checkRegisters();
  checkMemory();
  CHECK(jump(0) == 10 && jump(1) == 111 && jump(2) == 212);
  CHECK(microsoftBlock(4) == 7);
}
