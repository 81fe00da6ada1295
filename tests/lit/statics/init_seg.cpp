// Microsoft's ways to order initialisers and to share a definition.
// RUN: %mix-microsoft %s -std=c++20
#include "trace.h"

inline int constructions;
__declspec(selectany) int chosen = ++constructions;

#if HALF == 1
#pragma init_seg(lib)
Traced library(2);
#pragma init_seg(".CRT$XCV")
Traced late(4);
#else
Traced user(3);
#pragma init_seg(compiler)
Traced compiler(1);

int main() {
  CHECK(traced("+1 +2 +3 +4"));
  CHECK(chosen == 1 && constructions == 1);
}
#endif
