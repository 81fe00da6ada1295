// A benchmark whose time goes to the standard library's templates. It prints a checksum a part.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace {

using Checksum = std::uint64_t;
using Words = std::vector<std::string>;

Words makeWords(std::size_t count) {
  std::mt19937 generator;
  Words words(count);
  for (std::string &word : words)
    std::generate_n(std::back_inserter(word), 2 + generator() % 20,
                    [&] { return static_cast<char>('a' + generator() % 6); });
  return words;
}

Checksum sortWords(Words words) {
  std::sort(words.begin(), words.end(),
            [](const auto &a, const auto &b) { return a.size() < b.size(); });
  std::sort(words.begin(), words.end());
  return std::unique(words.begin(), words.end()) - words.begin();
}

Checksum indexWords(const Words &words) {
  std::map<std::string, std::vector<std::size_t>> places;
  std::unordered_map<std::string, std::shared_ptr<std::size_t>> first;
  for (std::size_t i = 0; i < words.size(); ++i)
    places[words[i].substr(0, 6)].push_back(i);
  for (const auto &[prefix, list] : places)
    first.emplace(prefix, std::make_shared<std::size_t>(list.front()));
  return std::accumulate(words.begin(), words.end(), Checksum{}, [&](Checksum sum, auto &word) {
    return sum + *first.at(word.substr(0, 6));
  });
}

Checksum matchWords(const Words &words) {
  std::regex pattern("(ab|cd)+[ef]{2}");
  return std::count_if(words.begin(), words.begin() + words.size() / 4,
                       [&](const std::string &word) { return std::regex_search(word, pattern); });
}

Checksum findShortestPaths(unsigned nodes) {
  using Entry = std::pair<Checksum, unsigned>;
  std::vector<Checksum> distance(nodes, UINT64_MAX);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (queue.emplace(0, 0); !queue.empty();) {
    auto [length, node] = queue.top();
    queue.pop();
    if (distance[node] <= length)
      continue;
    distance[node] = length;
    for (unsigned step : {1U, node + 3, node / 3 + 7})
      queue.emplace(length + (node ^ step) % 19 + 1, (node + step) % nodes);
  }
  return std::accumulate(distance.begin(), distance.end(), Checksum{});
}

struct Node {
  using Children = std::pair<std::unique_ptr<Node>, std::unique_ptr<Node>>;
  std::variant<Checksum, std::function<Checksum()>, Children> content;
};

std::unique_ptr<Node> growTree(Checksum seed, int depth) {
  auto node = std::make_unique<Node>(Node{seed});
  if (depth > 0)
    node->content = Node::Children(growTree(seed * 3, depth - 1), growTree(seed + 5, depth - 1));
  else if (seed % 2)
    node->content = [seed] { return seed * seed; };
  return node;
}

struct Evaluator {
  Checksum operator()(Checksum value) const { return value; }
  Checksum operator()(const std::function<Checksum()> &thunk) const { return thunk(); }
  Checksum operator()(const Node::Children &children) const {
    return std::visit(*this, children.first->content) * 31 +
           std::visit(*this, children.second->content);
  }
};

Checksum parseNumbers(int count) {
  std::stringstream text;
  for (int i = 0; i < count; ++i)
    text << (i % 50 ? std::to_string(i * 7) : "none") << ' ';
  Checksum sum = 0;
  for (std::string word; text >> word;) {
    try {
      sum += std::stoul(word);
    } catch (const std::invalid_argument &) {
      sum ^= word.size();
    }
  }
  return sum;
}

} // namespace

int main() {
  Words words = makeWords(400'000);
  std::cout << sortWords(words) << '\n' << indexWords(words) << '\n' << matchWords(words) << '\n';
  std::cout << findShortestPaths(500'000) << '\n' << parseNumbers(1'000'000) << '\n';
  std::cout << std::visit(Evaluator(), growTree(1, 20)->content) << '\n';
}
