// Runs a fuzz target without libFuzzer, on inputs that a fixed seed makes from its samples.
#include "property.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace {

std::mt19937 generator(1);

size_t below(size_t limit) {
  return generator() % limit;
}

std::vector<std::string> readSamples(const std::filesystem::path &directory) {
  const std::set<std::filesystem::path> paths(std::filesystem::directory_iterator(directory), {});
  std::vector<std::string> samples;
  for (const std::filesystem::path &path : paths) {
    std::ifstream file(path, std::ios::binary);
    samples.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
  }
  return samples;
}

std::string randomBytes(size_t count) {
  std::string bytes(count, 0);
  for (char &byte : bytes)
    byte = static_cast<char>(generator());
  return bytes;
}

/// Replaces a few short stretches by nothing, by noise, or by a stretch of some sample.
std::string mutate(const std::vector<std::string> &samples) {
  std::string input = samples[below(samples.size())];
  for (size_t edits = below(4); edits > 0; --edits) {
    const std::string &donor = samples[below(samples.size())];
    const size_t from = below(donor.size());
    const std::string piece = below(2) ? randomBytes(below(3)) : donor.substr(from, below(12));
    const size_t start = below(input.size() + 1);
    input.replace(start, below(6), piece);
  }
  return input;
}

} // namespace

int main(int count, char **arguments) {
  if (count < 2) {
    fprintf(stderr, "usage: %s RUNS [DIRECTORY OF SAMPLES]\n", arguments[0]);
    return EXIT_FAILURE;
  }
  const int runs = std::stoi(arguments[1]);
  const std::vector<std::string> samples =
      count > 2 ? readSamples(arguments[2]) : std::vector<std::string>();
  int accepted = 0;
  for (int run = 0; run < runs; ++run) {
    const std::string input = samples.empty() ? randomBytes(below(600)) : mutate(samples);
    accepted += checkInput(reinterpret_cast<const uint8_t *>(input.data()), input.size()) == 0;
  }
  printf("%d of %d inputs were accepted\n", accepted, runs);
  // Otherwise the samples have gone stale, and the properties were hardly tried.
  PROPERTY(accepted > runs / 10);
}
