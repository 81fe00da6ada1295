// Initialisers with the same code all run, whatever the linker folds or drops.
// DEFINE: %{each} = each() { for flags in -O0 "-O2 -ffunction-sections -fdata-sections" \
// DEFINE:   "-O2 -flto" "-O2 -flto=thin"; do \
// DEFINE:   "$@" -std=c++17 -g $flags -DPEER -c %s -o %t.peer.obj && \
// DEFINE:   "$@" -std=c++17 -g $flags -Wl,/opt:ref,/opt:icf %s %t.peer.obj -o %t.exe && \
// DEFINE:   %run %t.exe > %t.out && FileCheck %s < %t.out || return; done; }; each
// RUN: %{each} %cxx-win
// RUN: %{each} %cxx-win32
// CHECK: 17 began
// CHECK-NEXT: 4 ended
extern "C" int printf(const char *, ...);

void begin(), end();
struct Counted {
  Counted() { begin(); }
};
struct Ended {
  ~Ended() { end(); }
};
template <int> struct Holder {
  static inline Counted member;
};

inline Counted inline1, inline2;
__declspec(selectany) Counted chosen1, chosen2;
template struct Holder<1>;
template struct Holder<2>;
inline thread_local Counted local1, local2;
inline const Ended ended1, ended2;

#ifdef PEER
static int begun, ended;
__declspec(noinline) void begin() {
  ++*(volatile int *)&begun;
}
__declspec(noinline) void end() {
  if (++ended == 4)
    printf("%d ended\n", ended);
}
int main() {
  printf("%d began\n", begun);
}
#else
[[gnu::constructor]] void constructor1() {
  begin();
}
[[gnu::constructor(300)]] inline void constructor2() {
  begin();
}
[[gnu::constructor(301)]] inline void constructor3() {
  begin();
}
[[gnu::destructor]] inline void destructor1() {
  end();
}
[[gnu::destructor]] inline void destructor2() {
  end();
}
#endif

#pragma init_seg(".CRT$XCV")
inline Counted late1, late2;
__declspec(selectany) Counted late3, late4;
static Counted own;
