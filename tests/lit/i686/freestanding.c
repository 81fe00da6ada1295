// The flags of kernels and boot code. They change every call, so the program has no C library.
// DEFINE: %{flags} = -march=i386 -ffreestanding -fno-pic -fno-stack-protector
// DEFINE: %{mix} = mix() { for level in -O0 -Os; do for half in 1 2; do \
// DEFINE:   %cc -m32 %{flags} $level $1 -DHALF=$half -c %s -o %t.ours.o && \
// DEFINE:   gcc -m32 %{flags} $level $1 -DHALF=$((3 - half)) -c %s -o %t.theirs.o && \
// DEFINE:   %cc -m32 -nostdlib -static %t.ours.o %t.theirs.o -o %t && %run %t || return; done; done; }
// RUN: %{mix}; mix -mregparm=3 && mix -mregparm=1 && mix '-mrtd -DPLAIN_COPIES'
// RUN: %cc -m16 %{flags} -Os -mregparm=3 -mstack-alignment=4 -DHALF=1 -S %s -o - | FileCheck %s
// RUN: %cc -m16 %{flags} -Os -mregparm=3 -DHALF=2 -c %s -o %t.o && llvm-readelf -h %t.o | grep 'Intel 80386'
// CHECK: .code16
// CHECK-LABEL: third:
// CHECK: movl %ecx, %eax
// CHECK: retl

struct Block {
  int words[200];
};
int third(int a, int b, int c);
struct Block filled(long long wide, char narrow);
int sum(int count, ...);

#if HALF == 1
int third(int a, int b, int c) {
  return c;
}
struct Block filled(long long wide, char narrow) {
  struct Block block;
  block.words[199] = (int)(wide >> 32) + narrow;
  return block;
}
int sum(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  int total = 0;
  while (count-- > 0)
    total += __builtin_va_arg(list, int);
  __builtin_va_end(list);
  return total;
}
// The compilers' own calls of it take registers too, though they leave the popping to the caller.
#ifdef PLAIN_COPIES
__attribute__((cdecl))
#endif
void *memcpy(void *to, const void *from, __SIZE_TYPE__ size) {
  while (size-- > 0)
    ((volatile char *)to)[size] = ((const char *)from)[size];
  return to;
}
#else
struct Block copy;

void _start(void) {
  const struct Block block = filled(5LL << 32, 2);
  volatile __SIZE_TYPE__ size = sizeof block;
  __builtin_memcpy(&copy, &block, size);
  const int failed = third(1, 2, 3) != 3 || copy.words[199] != 7 || sum(3, 4, 5, 6) != 15;
  __asm__ volatile("int $0x80" : : "a"(1), "b"(failed));
}
#endif
