// One unit may have as a constant what another must initialise. The linker keeps either copy.
// DEFINE: %{both} = mixed() { \
// DEFINE:   $1 -std=c++17 -c %s -o %t.ours.o && $2 -std=c++20 -DPEER -c %s -o %t.peer.o && \
// DEFINE:   $1 %t.ours.o %t.peer.o -o %t.exe && %run %t.exe && \
// DEFINE:   $1 %t.peer.o %t.ours.o -o %t.exe && %run %t.exe; }; mixed
// RUN: %{both} "%cxx" g++
// RUN: %{both} "%cxx -fPIC" "%cxx"
// RUN: %{both} "%cxx -O2 -flto -fuse-ld=lld" g++
// RUN: %{both} "%cxx -O2 -flto=thin -fuse-ld=lld" "%clangxx"
// RUN: %{both} "%cxx-win -O2 -flto" "%clangxx-win"
#include "check.h"

#if __cplusplus >= 202002L
constexpr
#endif
    inline int seven() {
  return 7;
}
inline const int shared = seven();
template <typename T> inline const T instantiated = seven();
inline thread_local const int sharedInThread = seven();

int sum(const int *first, const int *second, const int *third);
#ifdef PEER
int sum(const int *first, const int *second, const int *third) {
  CHECK(first == &shared && second == &instantiated<int> && third == &sharedInThread);
  return *first + *second + *third;
}
#else
int later = shared;

int main() {
  CHECK(later == 7 && sum(&shared, &instantiated<int>, &sharedInThread) == 21);
}
#endif
