// The loops that MSVC's objects call for arrays of objects, and its variables for the processor.
// RUN: %check-microsoft %s
#include "check.h"

#include <string.h>

#ifdef _WIN64
#define SYMBOL(x86_64, x86) __asm__(x86_64)
#else
#define SYMBOL(x86_64, x86) __asm__(x86)
#endif

// MSVC would declare these itself.
using Method = void(__thiscall *)(char *);
void __stdcall construct(char *, size_t, size_t, Method, Method)
    SYMBOL("??_L@YAXPEAX_K1P6AX0@Z2@Z", "??_L@YGXPAXIIP6EX0@Z1@Z");
void __stdcall destroy(char *, size_t, size_t, Method)
    SYMBOL("??_M@YAXPEAX_K1P6AX0@Z@Z", "??_M@YGXPAXIIP6EX0@Z@Z");
void __stdcall constructWithBases(char *, size_t, size_t, void(__thiscall *)(char *, int), Method)
    SYMBOL("??_N@YAXPEAX_K1P6AX0@Z2@Z", "??_N@YGXPAXIIP6EX0@Z1@Z");
void __stdcall copy(char *, const char *, size_t, size_t, void(__thiscall *)(char *, char *),
                    Method)
    SYMBOL("??__C@YAXPEAX0_K1P6AX00@ZP6AX0@Z@Z", "??__C@YGXPAX0IIP6EX00@ZP6EX0@Z@Z");
extern "C" int __isa_available, __isa_enabled, __favor;

char events[99], thrower;

void note(char event) {
  events[strlen(events)] = event;
  if (event == thrower)
    throw event;
}

void __thiscall constructor(char *object) {
  note(*object);
}
void __thiscall constructorWithBases(char *object, int isMostDerived) {
  note(isMostDerived == 1 ? *object : '?');
}
void __thiscall copier(char *object, char *source) {
  note(*object = *source);
}
void __thiscall destructor(char *object) {
  note(*object - 'a' + 'A');
}

template <class Action> bool gives(const char *expected, char throwing, Action action) {
  memset(events, 0, sizeof events);
  thrower = throwing;
  try {
    action();
  } catch (char) {
    note('!');
  }
  return !strcmp(events, expected);
}

int main() {
  char array[] = "a.b.c.";
  CHECK(gives("abc", 0, [&] { construct(array, 2, 3, constructor, destructor); }));
  CHECK(gives("abcBA!", 'c', [&] { construct(array, 2, 3, constructor, destructor); }));
  CHECK(gives("abA!", 'b',
              [&] { constructWithBases(array, 2, 3, constructorWithBases, destructor); }));
  CHECK(gives("CBA", 0, [&] { destroy(array, 2, 3, destructor); }));
  CHECK(gives("CBA!", 'B', [&] { destroy(array, 2, 3, destructor); }));
  CHECK(gives("xyzYX!", 'z', [&] { copy(array, "x.y.z.", 2, 3, copier, destructor); }));

  enum { Sse42 = 2, Avx2 = 5 };
  __builtin_cpu_init();
  CHECK((__isa_available >= Sse42) == !!__builtin_cpu_supports("sse4.2"));
  CHECK((__isa_available >= Avx2) == !!__builtin_cpu_supports("avx2"));
  CHECK(__isa_enabled >> __isa_available == 1 && __favor == 0);
}
