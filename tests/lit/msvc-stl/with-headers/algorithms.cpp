// The algorithms give the same for a vector, where they call the library, as for a deque.
// REQUIRES: msvc-stl
// RUN: %check-microsoft -stdlib=msvc -std=c++23 %s
#include "check.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <deque>
#include <random>
#include <string>
#include <vector>

template <class Range, class T> std::vector<double> results(Range all, Range part, T value) {
  std::vector<double> out;
  const auto first = all.begin(), last = all.end();
  const auto at = [&](auto... places) { (out.push_back(places - first), ...); };
  const auto keep = [&](auto end, const Range &range) {
    out.insert(out.end(), range.begin(), typename Range::const_iterator(end));
  };
  at(std::find(first, last, value), std::ranges::find_last(all, value).begin(),
     std::adjacent_find(first, last), std::search_n(first, last, part.size(), value),
     std::search(first, last, part.begin(), part.end()),
     std::find_end(first, last, part.begin(), part.end()),
     std::find_first_of(first, last, part.begin(), part.end()),
     std::ranges::mismatch(all, part).in1, std::min_element(first, last),
     std::max_element(first, last), std::minmax_element(first, last).second,
     std::is_sorted_until(first, last), std::is_sorted_until(first, last, std::greater()),
     first + std::count(first, last, value));
  if (!all.empty())
    out.insert(out.end(),
               {double(std::ranges::min(all)), double(std::ranges::max(all)),
                double(std::ranges::minmax(all).min), double(std::ranges::minmax(all).max)});
  Range copy = all;
  keep(std::reverse_copy(first, last, copy.begin()), copy);
  keep(std::replace_copy(first, last, copy.begin(), value, T(9)), copy);
  keep(std::remove_copy(first, last, copy.begin(), value), copy);
  keep(std::unique_copy(first, last, copy.begin()), copy);
  std::ranges::reverse(all);
  std::rotate(first, first + all.size() / 3, last);
  std::ranges::replace(all, T(1), value);
  std::ranges::swap_ranges(all, part);
  copy = all;
  keep(std::remove(copy.begin(), copy.end(), value), copy);
  copy = all;
  keep(std::unique(copy.begin(), copy.end()), copy);
  std::ranges::sort(all);
  std::ranges::sort(part);
  out.push_back(std::ranges::includes(all, part));
  return out;
}

std::mt19937 generator;

template <class Range> Range randomRange(size_t size, int spread) {
  Range range(size, 0);
  for (auto &element : range)
    element = int(generator() % spread) - spread / 2;
  return range;
}

template <class T> void checkAlgorithms() {
  for (int round = 0; round < 200; ++round) {
    const int spread = round % 2 ? 3 : 100;
    const auto all = randomRange<std::vector<T>>(round < 190 ? round : round * 11, spread);
    const auto part = randomRange<std::vector<T>>(round % 5, spread);
    CHECK(results(all, part, T(-1)) ==
          results(std::deque(std::from_range, all), std::deque(std::from_range, part), T(-1)));
  }
}

/// The library is not called for traits of a program's own.
template <class Char> struct OwnTraits : std::char_traits<Char> {};

template <class Text> std::vector<size_t> positions(Text text, Text part) {
  return {text.find(part),
          text.rfind(part),
          text.rfind(1),
          text.find_first_of(part),
          text.find_last_of(part),
          text.find_first_not_of(part),
          text.find_last_not_of(part),
          text.find_first_not_of(1),
          text.find_last_not_of(1)};
}

template <class Char> void checkText() {
  using Text = std::basic_string<Char>;
  using Own = std::basic_string<Char, OwnTraits<Char>>;
  for (int round = 0; round < 300; ++round) {
    const auto text = randomRange<Text>(round, round % 2 ? 3 : 999),
               part = randomRange<Text>(round % 20, round % 2 ? 3 : 999);
    CHECK(positions(text, part) ==
          positions(Own(std::from_range, text), Own(std::from_range, part)));
  }
}

int main() {
  checkAlgorithms<signed char>();
  checkAlgorithms<unsigned short>();
  checkAlgorithms<int>();
  checkAlgorithms<unsigned long long>();
  checkAlgorithms<float>();
  checkText<char>();
  checkText<wchar_t>();
  checkText<char32_t>();
  const std::bitset<70> bits("110");
  CHECK(bits == 6 && (bits << 67).to_string<wchar_t>() == L"11" + std::wstring(68, L'0'));
  volatile unsigned number = 0xF0;
  CHECK(std::popcount(number) == 4 && std::countl_zero(number) == 24 &&
        std::countr_zero(number) == 4);
}
