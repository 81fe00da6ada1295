// libc++'s containers, smart pointers and exceptions.
// RUN: %check-windows -std=c++20 %s
// RUN: %check-win32 -O0 -std=c++20 %s
#include "check.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

int main() {
  std::vector<int> v{3, 1, 2};
  std::sort(v.begin(), v.end());
  CHECK(v[0] == 1 && v[2] == 3);
  std::map<std::string, int> m;
  m[std::string(40, 'x') + "y"] = 1;
  m["a"] = 2;
  CHECK(m.begin()->second == 2);
  std::unordered_map<std::string, int> u;
  for (int i = 0; i < 99; ++i)
    u[std::to_string(i)] = i;
  CHECK(u.at("42") == 42);
  auto s = std::make_shared<int>(4);
  std::weak_ptr<int> w = s;
  CHECK(*w.lock() == 4);
  s.reset();
  CHECK(w.expired());
  std::function<int(int)> f = [p = std::string("abc")](int x) { return x + (int)p.size(); };
  CHECK(f(1) == 4);
  CHECK(std::sqrt(double(f(1))) == 2 && std::abs(-1.5) == 1.5 && std::isnan(NAN));
  try {
    (void)v.at(9);
    CHECK(!"reached");
  } catch (std::out_of_range &e) {
    CHECK(std::string(e.what()) == "vector");
  }
  try {
    throw std::runtime_error(std::string("boom"));
  } catch (std::exception &e) {
    CHECK(std::string(e.what()) == "boom");
  }
  try {
    f = nullptr;
    f(0);
    CHECK(!"reached");
  } catch (std::bad_function_call &) {
  }
  try {
    (void)std::optional<int>().value();
    CHECK(!"reached");
  } catch (std::bad_optional_access &) {
  }
  try {
    (void)std::get<1>(std::variant<int, long>(1));
    CHECK(!"reached");
  } catch (std::bad_variant_access &) {
  }
  std::exception_ptr p;
  try {
    throw std::logic_error("kept");
  } catch (...) {
    p = std::current_exception();
  }
  try {
    std::rethrow_exception(p);
  } catch (std::logic_error &e) {
    CHECK(std::string(e.what()) == "kept");
  }
}
