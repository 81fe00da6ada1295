// An inline variable that both compilers' units define is initialised once, and before the later
// variables of Tenon's unit, whichever copy the linker keeps.
// DEFINE: %{both} = mixed() { \
// DEFINE:   $1 -std=c++20 -O2 -c %s -o %t.ours.o && $2 -std=c++20 -DPEER -c %s -o %t.peer.o && \
// DEFINE:   $1 %t.ours.o %t.peer.o -o %t.exe && %run %t.exe && \
// DEFINE:   $1 %t.peer.o %t.ours.o -o %t.exe && %run %t.exe; }; mixed
// RUN: %{both} "%cxx" "%clangxx"
// RUN: %{both} "%cxx" g++
// RUN: %{both} "%cxx-win" "%clangxx-win"
// RUN: %{both} "%cxx-win32" "%clangxx-win32"
#include "check.h"

inline int constructions;
inline thread_local int constructionsInThread;
inline int shared = (++constructions, 7);
inline thread_local int sharedInThread = (++constructionsInThread, 8);

#ifdef PEER
int readInPeer() {
  return shared + sharedInThread;
}
#else
int readInPeer();
int later = shared;
thread_local int laterInThread = sharedInThread;

int main() {
  CHECK(later == 7 && laterInThread == 8 && readInPeer() == 15);
  CHECK(constructions == 1 && constructionsInThread == 1);
}
#endif
