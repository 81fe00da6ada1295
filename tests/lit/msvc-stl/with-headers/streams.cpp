// Strings, streams and locales, most of whose code is in the DLL.
// REQUIRES: msvc-stl
// RUN: %check-microsoft -stdlib=msvc -std=c++14 %s
// RUN: %check-microsoft -stdlib=msvc -O0 -fms-runtime-lib=dll_dbg %s
#include "check.h"

#include <fstream>
#include <iomanip>
#include <iostream>
#include <locale>
#include <map>
#include <memory>
#include <random>
#include <regex>
#include <sstream>
#include <system_error>
#include <typeinfo>
#include <unordered_map>

struct Thousands : std::numpunct<char> {
  char do_thousands_sep() const override { return '\''; }
  std::string do_grouping() const override { return "\3"; }
};

// The facets that were made on demand must outlive static objects.
struct LastWords {
  ~LastWords() {
    std::ostringstream out;
    out << 1.5;
    CHECK(out.str() == "1.5");
  }
} lastWords;

template <class Error, class Action> bool throws(Action action) {
  try {
    action();
  } catch (const Error &) {
    return true;
  }
  return false;
}

int main(int, char **argv) {
  std::stringstream text;
  text << std::setw(5) << 42 << ' ' << std::hex << 255 << ' ' << std::fixed << std::setprecision(2)
       << 2.5 << ' ' << std::quoted("a b");
  CHECK(text.str() == "   42 ff 2.50 \"a b\"");
  int decimal, hexadecimal;
  double real;
  std::string quoted;
  text >> std::dec >> decimal >> std::hex >> hexadecimal >> real >> std::quoted(quoted);
  CHECK(decimal == 42 && hexadecimal == 255 && real == 2.5 && quoted == "a b");
  CHECK(std::cout << "narrow" << std::endl && std::wcout << L"wide" << std::endl);

  const std::string path = std::string(argv[0]) + ".txt";
  std::ofstream(path) << "one\ntwo\n";
  std::ifstream file(path);
  std::string line;
  CHECK(getline(file, line) && line == "one" && getline(file, line) && line == "two");
  file.exceptions(std::ios::failbit);
  CHECK(throws<std::ios::failure>([&] { getline(file, line); }));

  std::ostringstream grouped;
  grouped.imbue(std::locale(std::locale::classic(), new Thousands));
  std::tm day = {0, 0, 0, 29, 1, 124};
  grouped << 1234567 << std::put_time(&day, " %Y-%m-%d");
  CHECK(grouped.str() == "1'234'567 2024-02-29");
  CHECK(throws<std::runtime_error>([] { std::locale("no such locale"); }));

  CHECK(throws<std::out_of_range>([] { (void)std::string("a").at(3); }));
  CHECK(throws<std::invalid_argument>([] { (void)std::stoi("x"); }));
  CHECK(throws<std::bad_cast>([] { (void)dynamic_cast<std::ifstream &>(std::cin); }));
  const std::error_code missing(2, std::system_category());
  CHECK(missing == std::errc::no_such_file_or_directory && missing.message().back() == '.');

  std::unordered_map<std::string, std::map<int, std::shared_ptr<int>>> nested;
  nested["key"][3] = std::make_shared<int>(4);
  CHECK(*std::atomic_load(&nested.at("key").at(3)) == 4);
  std::random_device device;
  CHECK(device() != device() || device() != device());

  std::smatch match;
  line = "on 2024-02-29";
  CHECK(std::regex_search(line, match, std::regex(R"((\d+)-(\d+))")) && match[2] == "02");
}
