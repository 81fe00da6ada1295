// What the processor can do, for the loops that MSVC vectorises and for Microsoft's STL.
#include "runtime.h"

#include <intrin.h>

enum Level { X86, Sse2, Sse42, Avx, FastStrings, Avx2, Avx512 };

int __isa_available = Sse2;
/// A bit for each level that is available.
int __isa_enabled = 1 << X86 | 1 << Sse2;
/// Hints for tuning, of which none is given.
int __favor;

static bool hasAll(unsigned bits, unsigned wanted) {
  return (bits & wanted) == wanted;
}

__attribute__((target("xsave"))) static enum Level findLevel(void) {
  enum { Eax, Ebx, Ecx, Edx };
  enum { Fma = 1 << 12, Sse4 = 3 << 19, Popcnt = 1 << 23, SavedAvx = 3 << 27 }; // leaf 1
  enum { Bmi = 1 << 3 | 1 << 8, Avx2Bit = 1 << 5 };                             // leaf 7
  const unsigned avx512FDqCdBwVl = 0xD0030000;
  enum { Lzcnt = 1 << 5 };                   // leaf 0x80000001
  enum { YmmState = 0x06, ZmmState = 0xE6 }; // what the system saves

  int highest[4], basic[4], structured[4] = {0}, extended[4];
  __cpuid(highest, 0);
  __cpuid(basic, 1);
  __cpuid(extended, 0x80000001);
  if (highest[Eax] >= 7)
    __cpuidex(structured, 7, 0);

  if (!hasAll(basic[Ecx], Sse4 | Popcnt))
    return Sse2;
  if (!hasAll(basic[Ecx], SavedAvx) || !hasAll(_xgetbv(0), YmmState))
    return Sse42;
  // Code for this level also uses the instructions that came with AVX2.
  if (!hasAll(structured[Ebx], Avx2Bit | Bmi) || !hasAll(basic[Ecx], Fma) ||
      !hasAll(extended[Ecx], Lzcnt))
    return Avx;
  return hasAll(structured[Ebx], avx512FDqCdBwVl) && hasAll(_xgetbv(0), ZmmState) ? Avx512 : Avx2;
}

int __isa_available_init(void) {
  __isa_available = findLevel();
  __isa_enabled = ((2 << __isa_available) - 1) & ~(1 << FastStrings);
  return 0;
}

AT_START_UP(__isa_available_init);
