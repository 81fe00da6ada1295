// The loops that MSVC's objects call to construct, copy and destroy an array of objects. If one
// element throws, those that are alive are destroyed, from the last.
#include <stddef.h>

#ifdef _WIN64
#define SYMBOL(x86_64, x86) __asm__(x86_64)
#else
#define SYMBOL(x86_64, x86) __asm__(x86)
#endif

using Method = void(__thiscall *)(void *);
using Copier = void(__thiscall *)(void *, void *);
// The constructors of a class with virtual bases are told whether to construct those.
using MethodWithBases = void(__thiscall *)(void *, int isMostDerived);
using CopierWithBases = void(__thiscall *)(void *, void *, int isMostDerived);

namespace {

/// The first elements of an array. A destructor that throws while they are unwound ends the
/// program.
struct LiveElements {
  char *array;
  size_t size;
  size_t count;
  Method destructor;

  void destroy() {
    while (count != 0)
      destructor(array + --count * size);
  }
  ~LiveElements() { destroy(); }
};

template <typename Construct>
void constructEach(char *array, size_t size, size_t count, Method destructor, Construct construct) {
  LiveElements live{array, size, 0, destructor};
  for (; live.count != count; ++live.count)
    construct(live.count * size);
  live.count = 0;
}

} // namespace

void __stdcall destroyArray(char *, size_t, size_t, Method)
    SYMBOL("??_M@YAXPEAX_K1P6AX0@Z@Z", "??_M@YGXPAXIIP6EX0@Z@Z");
void __stdcall constructArray(char *, size_t, size_t, Method, Method)
    SYMBOL("??_L@YAXPEAX_K1P6AX0@Z2@Z", "??_L@YGXPAXIIP6EX0@Z1@Z");
void __stdcall constructArrayWithBases(char *, size_t, size_t, MethodWithBases, Method)
    SYMBOL("??_N@YAXPEAX_K1P6AX0@Z2@Z", "??_N@YGXPAXIIP6EX0@Z1@Z");
void __stdcall copyArray(char *, char *, size_t, size_t, Copier, Method)
    SYMBOL("??__C@YAXPEAX0_K1P6AX00@ZP6AX0@Z@Z", "??__C@YGXPAX0IIP6EX00@ZP6EX0@Z@Z");
void __stdcall copyArrayWithBases(char *, char *, size_t, size_t, CopierWithBases, Method)
    SYMBOL("??__D@YAXPEAX0_K1P6AX00@ZP6AX0@Z@Z", "??__D@YGXPAX0IIP6EX00@ZP6EX0@Z@Z");

void __stdcall destroyArray(char *array, size_t size, size_t count, Method destructor) {
  LiveElements{array, size, count, destructor}.destroy();
}

void __stdcall constructArray(char *array, size_t size, size_t count, Method constructor,
                              Method destructor) {
  constructEach(array, size, count, destructor, [=](size_t at) { constructor(array + at); });
}

void __stdcall constructArrayWithBases(char *array, size_t size, size_t count,
                                       MethodWithBases constructor, Method destructor) {
  constructEach(array, size, count, destructor, [=](size_t at) { constructor(array + at, true); });
}

void __stdcall copyArray(char *array, char *source, size_t size, size_t count, Copier constructor,
                         Method destructor) {
  constructEach(array, size, count, destructor,
                [=](size_t at) { constructor(array + at, source + at); });
}

void __stdcall copyArrayWithBases(char *array, char *source, size_t size, size_t count,
                                  CopierWithBases constructor, Method destructor) {
  constructEach(array, size, count, destructor,
                [=](size_t at) { constructor(array + at, source + at, true); });
}
