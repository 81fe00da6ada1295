// The array algorithms of msvcprt.lib, beside libc++'s.
// RUN: %check-microsoft -O0 -std=c++20 -lmsvcprt %s
#include "check.h"

#include <algorithm>
#include <bitset>
#include <stdint.h>
#include <string>
#include <vector>

using In = const void *;
struct Places {
  In least, greatest;
};
struct Shorts {
  int16_t least, greatest;
};

extern "C" {
size_t __stdcall __std_count_trivial_2(In, In, uint16_t);
In __stdcall __std_find_trivial_2(In, In, uint16_t);
In __stdcall __std_find_last_trivial_2(In, In, uint16_t);
In __stdcall __std_find_not_ch_2(In, In, uint16_t);
size_t __stdcall __std_find_last_not_ch_pos_2(In, In, uint16_t);
In __stdcall __std_adjacent_find_2(In, In);
In __stdcall __std_search_n_2(In, In, size_t, uint16_t);
In __stdcall __std_search_2(In, In, In, size_t);
In __stdcall __std_find_end_2(In, In, In, size_t);
size_t __stdcall __std_mismatch_2(In, In, size_t);
In __stdcall __std_find_first_of_trivial_2(In, In, In, In);
size_t __stdcall __std_find_last_of_trivial_pos_2(In, size_t, In, size_t);
size_t __stdcall __std_find_first_not_of_trivial_pos_2(In, size_t, In, size_t);
In __stdcall __std_min_element_2i(In, In);
In __stdcall __std_max_element_2(In, In, bool isSigned);
Places __stdcall __std_minmax_element_2i(In, In);
Places __stdcall __std_minmax_element_d_(In, In);
Shorts __stdcall __std_minmax_2i(In, In);
In __stdcall __std_is_sorted_until_2i(In, In, bool isDescending);
bool __stdcall __std_includes_less_2i(In, In, In, In);
void __std_reverse_trivially_swappable_2(void *, void *);
void __stdcall __std_rotate(void *, void *, void *);
void *__stdcall __std_remove_2(void *, void *, uint16_t);
void *__stdcall __std_unique_2(void *, void *);
void __stdcall __std_bitset_to_string_1(char *, In, size_t, char, char);
bool __stdcall __std_bitset_from_string_1(void *, const char *, size_t, size_t, size_t, char, char);
}

using Numbers = std::vector<int16_t>;

Numbers randomNumbers(size_t size, int spread) {
  Numbers numbers(size);
  std::ranges::generate(numbers, [=] { return rand() % spread - spread / 2; });
  return numbers;
}

void checkSearches(const Numbers &all, const Numbers &part) {
  const int16_t *first = all.data(), *last = first + all.size();
  const int16_t *set = part.data(), *setEnd = set + part.size(), one = 1;
  const std::u16string text(first, last), letters(set, setEnd);
  CHECK(__std_count_trivial_2(first, last, 1) == size_t(std::count(first, last, 1)));
  CHECK(__std_find_trivial_2(first, last, 1) == std::find(first, last, 1));
  CHECK(__std_find_last_trivial_2(first, last, 1) == std::find_end(first, last, &one, &one + 1));
  CHECK(__std_find_not_ch_2(first, last, 1) ==
        first + std::min(text.find_first_not_of(1), all.size()));
  CHECK(__std_find_last_not_ch_pos_2(first, last, 1) == text.find_last_not_of(1));
  CHECK(__std_adjacent_find_2(first, last) == std::adjacent_find(first, last));
  CHECK(__std_search_n_2(first, last, part.size(), 1) ==
        std::search_n(first, last, part.size(), 1));
  CHECK(__std_search_2(first, last, set, part.size()) == std::search(first, last, set, setEnd));
  CHECK(__std_find_end_2(first, last, set, part.size()) == std::find_end(first, last, set, setEnd));
  CHECK(first + __std_mismatch_2(first, set, std::min(all.size(), part.size())) ==
        std::mismatch(first, last, set, setEnd).first);
  CHECK(__std_find_first_of_trivial_2(first, last, set, setEnd) ==
        std::find_first_of(first, last, set, setEnd));
  CHECK(__std_find_last_of_trivial_pos_2(first, all.size(), set, part.size()) ==
        text.find_last_of(letters));
  CHECK(__std_find_first_not_of_trivial_pos_2(first, all.size(), set, part.size()) ==
        text.find_first_not_of(letters));
}

void checkOrderings(Numbers all, Numbers part) {
  const int16_t *first = all.data(), *last = first + all.size();
  const auto [least, greatest] = std::minmax_element(first, last);
  CHECK(__std_min_element_2i(first, last) == least &&
        __std_minmax_element_2i(first, last).greatest == greatest);
  CHECK(__std_max_element_2(first, last, false) ==
        std::max_element(first, last, std::less<uint16_t>()));
  CHECK(all.empty() || (__std_minmax_2i(first, last).least == *least &&
                        __std_minmax_2i(first, last).greatest == *greatest));
  const std::vector<double> reals(first, last);
  const Places places = __std_minmax_element_d_(reals.data(), reals.data() + reals.size());
  CHECK(places.least == reals.data() + (least - first) &&
        places.greatest == reals.data() + (greatest - first));
  CHECK(__std_is_sorted_until_2i(first, last, true) ==
        std::is_sorted_until(first, last, std::greater()));
  std::ranges::sort(all);
  std::ranges::sort(part);
  CHECK(__std_is_sorted_until_2i(first, last, false) == last);
  CHECK(__std_includes_less_2i(first, last, part.data(), part.data() + part.size()) ==
        std::ranges::includes(all, part));
}

void checkRearrangements(Numbers ours) {
  Numbers theirs = ours;
  int16_t *first = ours.data(), *last = first + ours.size();
  const size_t middle = rand() % (ours.size() + 1);
  __std_reverse_trivially_swappable_2(first, last);
  __std_rotate(first, first + middle, last);
  ours.resize(static_cast<int16_t *>(__std_unique_2(first, __std_remove_2(first, last, 1))) -
              first);
  std::ranges::reverse(theirs);
  std::ranges::rotate(theirs, theirs.begin() + middle);
  std::erase(theirs, 1);
  theirs.erase(std::unique(theirs.begin(), theirs.end()), theirs.end());
  CHECK(ours == theirs);
}

int main() {
  for (int round = 0; round < 300; ++round) {
    const int spread = round % 2 ? 3 : 600;
    const Numbers all = randomNumbers(round < 280 ? round : round * 9, spread);
    const Numbers part = randomNumbers(round % 7, spread);
    checkSearches(all, part);
    checkOrderings(all, part);
    checkRearrangements(all);
  }
  uint32_t bits = ~0u;
  char text[13] = "";
  CHECK(__std_bitset_from_string_1(&bits, "yynnnnnnnyyy", sizeof bits, 10, 12, 'n', 'y') &&
        bits == 0x301);
  __std_bitset_to_string_1(text, &bits, 12, '.', 'x');
  CHECK(text == std::string("..xx.......x"));
  CHECK(!__std_bitset_from_string_1(&bits, "01?", sizeof bits, 2, 3, '0', '1'));
}
