// std::format, std::print and std::stacktrace.
// REQUIRES: msvc-stl, conda-forge
// RUN: %check-windows -stdlib=msvc -std=c++23 %s
// RUN: %run %t.windows-O2.tenon.exe | FileCheck %s
// CHECK: printed 1.5
// CHECK: streamed [1, 2]
#include "check.h"

#include <chrono>
#include <expected>
#include <format>
#include <generator>
#include <iostream>
#include <print>
#include <ranges>
#include <stacktrace>
#include <vector>

std::generator<int> upTo(int last) {
  for (int number = 1; number <= last; ++number)
    co_yield number;
}

[[gnu::noinline]] void checkTrace() {
  const auto trace = std::stacktrace::current();
  constexpr unsigned line = __LINE__;
  CHECK(trace.size() >= 2 && trace[0].description().contains("!checkTrace+0x"));
  CHECK(trace[0].source_file().ends_with("format.cpp") && line - trace[0].source_line() <= 1);
  const std::string text = std::to_string(trace);
  CHECK(text.starts_with("0> " + std::to_string(trace[0]) + "\n1> ") && text.contains("!main+"));
  CHECK(std::stacktrace_entry().description().empty());
}

int main() {
  using namespace std::chrono;
  CHECK(std::format("{:*>6.2f} {:#x} {:?} {}", 1.005, 255, "a\n", 1e23) ==
        R"(**1.00 0xff "a\n" 1e+23)");
  CHECK(std::format(L"{:^5}", L"ab") == L" ab  ");
  CHECK(std::format("{:%F %a %T}", sys_days(2024y / 2 / 29) + 61s) == "2024-02-29 Thu 00:01:01");
  try {
    int number = 1;
    (void)std::vformat("{:s}", std::make_format_args(number));
    CHECK(!"reached");
  } catch (const std::format_error &) {
  }
  CHECK(std::expected<int, char>(std::unexpect, 'x').value_or(3) == 3);
  std::println("printed {}", 1.5);
  std::println(std::cout, "streamed {}", upTo(2) | std::ranges::to<std::vector>());
  checkTrace();
}
