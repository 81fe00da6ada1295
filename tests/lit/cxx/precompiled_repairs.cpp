// What Tenon mends in Sema's tree is mended in precompiled headers and in the header cache too.
// RUN: rm -rf %t && split-file %s %t
// RUN: %cxx -std=c++20 -fpch-instantiate-templates -x c++-header %t/header.h -o %t/header.pch
// RUN: %cxx -std=c++20 -include-pch %t/header.pch %t/main.cpp -o %t/precompiled && %t/precompiled
// RUN: for turn in 1 2; do \
// RUN:   XDG_CACHE_HOME=%t/cache TENON_CACHE_FILL=always %cxx -std=c++20 -fheader-cache %t/main.cpp -o %t/cached && %t/cached; done

//--- header.h
#pragma once
enum class Power : bool { Off, On };
struct Real {
  double value;
};
template <typename> struct Wrap {
  Wrap() : real(2) {}
  Real real;
};
inline double wrapped() {
  return Wrap<int>().real.value;
}

//--- main.cpp
#include "header.h"
Power power = static_cast<Power>(0.5);
int main() {
  return !(wrapped() == 2 && power == Power::On);
}
