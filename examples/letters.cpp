// Streams, strings and a map: the C++ library, which for Windows is libc++.
#include <iostream>
#include <map>
#include <string>

int main(int count, char **arguments) {
  const std::string word = count > 1 ? arguments[1] : "tenon";
  std::map<char, int> uses;
  for (const char letter : word)
    ++uses[letter];
  std::cout << word << " has";
  for (const auto &use : uses)
    std::cout << ' ' << use.second << use.first;
  std::cout << '\n';
}
