// fmt's MSVC-built DLL calls our formatter, and we catch what it throws.
// REQUIRES: conda-forge
// RUN: export WINEPATH=%msvc-built/bin
// RUN: %check-windows -std=c++20 -isystem %msvc-built/include -L%msvc-built/lib -lfmt %s
#define FMT_SHARED
#include "check.h"

#include <fmt/base.h>
#include <stdexcept>
#include <string.h>

struct Point {
  int x, y;
};
template <> struct fmt::formatter<Point> {
  constexpr auto parse(format_parse_context &c) { return c.begin(); }
  auto format(Point p, format_context &c) const {
    return fmt::format_to(c.out(), "({},{})", p.x, p.y);
  }
};

int main() {
  char b[99] = "";
  fmt::format_to(b, "{:>4} {:.2f} {} {}", 42, 1.5, "s", Point{1, 2});
  CHECK(!strcmp(b, "  42 1.50 s (1,2)"));
  try {
    fmt::format_to(b, fmt::runtime("{:d}"), "s");
    CHECK(!"reached");
  } catch (std::runtime_error &e) {
    CHECK(strstr(e.what(), "invalid format"));
  }
}
