// Named locales, conversions, and the mathematics and memory resources of the smaller DLLs.
// REQUIRES: msvc-stl, conda-forge
// RUN: %check-windows -stdlib=msvc -std=c++20 -D_SILENCE_ALL_CXX20_DEPRECATION_WARNINGS %s
#include "check.h"

#include <cmath>
#include <complex>
#include <iomanip>
#include <locale>
#include <memory_resource>
#include <regex>
#include <sstream>
#include <vector>

int main() {
  const std::locale german("de-DE");
  std::ostringstream out;
  out.imbue(german);
  out << std::fixed << std::setprecision(1) << 1234.5 << ' ' << std::put_money(123456.0L);
  CHECK(out.str().starts_with("1.234,5 1.234,56"));
  CHECK(std::toupper(L'\u00e4', german) == L'\u00c4');
  CHECK(german(std::wstring(L"\u00e4"), std::wstring(L"b")));

  CHECK(std::regex_match("a", std::regex("[[=a=]]")) &&
        !std::regex_match("b", std::regex("[[=a=]]")));
  std::wregex letter;
  letter.imbue(german);
  letter.assign(L"[[=a=]]");
  CHECK(std::regex_match(L"A", letter) && !std::regex_match(L"b", letter));

  const auto &utf8 = std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(german);
  std::mbstate_t state{};
  const char8_t *const euro = u8"\u20ac", *read;
  char16_t unit, *written;
  CHECK(utf8.in(state, euro, euro + 3, read, &unit, &unit + 1, written) == utf8.ok &&
        unit == 0x20ac);

  CHECK(std::abs(std::beta(2.0, 3.0) - 1.0 / 12) < 1e-15 && std::hypot(2.0, 3.0, 6.0) == 7);
  CHECK(std::abs(std::exp(std::complex<double>(0, std::acos(-1))) + 1.0) < 1e-15);
  std::pmr::unsynchronized_pool_resource pool;
  CHECK(std::pmr::vector<int>(100, 7, &pool).back() == 7);
  CHECK(pool.upstream_resource() == std::pmr::new_delete_resource());
}
