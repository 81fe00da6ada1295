// The compiled parts of libc++: streams, threads, format, regex and filesystem.
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir
// RUN: %check-windows -std=c++20 %s
#include "check.h"

#include <charconv>
#include <filesystem>
#include <format>
#include <fstream>
#include <future>
#include <iostream>
#include <mutex>
#include <regex>
#include <sstream>
#include <thread>

int main() {
  std::ostringstream o;
  o << 42 << ' ' << 1.5 << ' ' << std::hex << 255;
  CHECK(o.str() == "42 1.5 ff");
  double d;
  std::istringstream("2.25") >> d;
  CHECK(d == 2.25);
  std::cout << "hello" << std::endl;
  CHECK(std::cout.good());
  CHECK(std::format("{:>4}|{}", 7, 0.1) == "   7|0.1");
  CHECK(std::regex_match("abc123", std::regex("[a-c]+\\d+")));
  std::mutex m;
  int n = 0;
  auto add = [&] {
    for (int i = 0; i < 1000; ++i) {
      std::lock_guard g(m);
      ++n;
    }
  };
  std::thread a(add), b(add);
  a.join();
  b.join();
  CHECK(n == 2000);
  auto f = std::async(std::launch::async, []() -> int { throw std::runtime_error("far"); });
  try {
    f.get();
    CHECK(!"reached");
  } catch (std::runtime_error &e) {
    CHECK(std::string(e.what()) == "far");
  }
  try {
    (void)std::stoi("x");
    CHECK(!"reached");
  } catch (std::invalid_argument &) {
  }
  std::ofstream("t.txt") << "abc";
  CHECK(std::filesystem::file_size("t.txt") == 3 && std::filesystem::remove("t.txt"));
}
