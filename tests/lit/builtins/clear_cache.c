// Code that a program has written runs once the caches are cleared.
// RUN: %check-itanium %s
// RUN: %cc-aarch64 -S -o - %s | grep 'bl.*__clear_cache' | count 2
#include "check.h"

#include <string.h>
#include <sys/mman.h>

void __clear_cache(void *, void *);

static void writeReturn(char *code, unsigned char result) {
#ifdef __aarch64__
  const unsigned instructions[] = {0x52800000u | result << 5, 0xd65f03c0};
#else
  const unsigned char instructions[] = {0xb8, result, 0, 0, 0, 0xc3};
#endif
  memcpy(code, instructions, sizeof instructions);
}

int main(void) {
  char *code =
      mmap(0, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(code != MAP_FAILED);
  writeReturn(code, 1);
  __builtin___clear_cache(code, code + 8);
  CHECK(((int (*)(void))code)() == 1);
  writeReturn(code, 2);
  __clear_cache(code, code + 8);
  CHECK(((int (*)(void))code)() == 2);
}
