// Numbers as text, beside the C library. Every exponent is tried, so every row of the tables is.
// REQUIRES: msvc-stl, conda-forge
// RUN: %check-windows -stdlib=msvc -std=c++17 %s
#include "check.h"

#include <charconv>
#include <cmath>
#include <limits>
#include <random>
#include <string.h>

template <class T>
void checkFormat(T value, std::chars_format format, const char *spec, int digits) {
  char ours[1500], theirs[1500];
  *std::to_chars(ours, std::end(ours), value, format, digits).ptr = 0;
  snprintf(theirs, sizeof theirs, spec, digits, value);
  CHECK(!strcmp(ours, theirs));
}

template <class T> void check(T value) {
  checkFormat(value, std::chars_format::fixed, "%.*f", 1100);
  checkFormat(value, std::chars_format::scientific, "%.*e", 40);
  char text[1500];
  T again;
  std::from_chars(text, std::to_chars(text, std::end(text), value).ptr, again);
  CHECK(again == value);
  std::from_chars(text, text + snprintf(text, sizeof text, "%.400e", value), again);
  CHECK(again == value);
}

template <class T> void checkType() {
  using Limits = std::numeric_limits<T>;
  std::mt19937_64 random;
  for (int exponent = Limits::min_exponent - Limits::digits; exponent < Limits::max_exponent;
       ++exponent)
    for (T fraction : {T(1), 2 - Limits::epsilon(), 1 + T(random() >> 11) / T(0x1.1p53)})
      check(std::ldexp(fraction, exponent));

  // The general format changes its form where rounding reaches a power of ten.
  for (int digits = 1; digits <= Limits::max_exponent10 + 2; ++digits)
    for (int exponent = -6; exponent <= std::min(digits, Limits::max_exponent10); ++exponent) {
      if (exponent > 20 && exponent < digits - 1)
        continue;
      T value = T(std::pow(10.0, exponent) * (1 - 0.5 * std::pow(10.0, -digits)));
      value = std::nextafter(std::nextafter(value, T(0)), T(0));
      for (int step = 0; step < 5; ++step, value = std::nextafter(value, Limits::max()))
        checkFormat(value, std::chars_format::general, "%.*g", digits);
    }
}

int main() {
  checkType<float>();
  checkType<double>();
}
