// The program's allocator keeps every block whole, across sizes and threads and past its pool's end.
// RUN: %cxx -std=c++20 -O2 -fno-builtin -I%root/src %s %root/src/tool/heap/*.cpp -o %t && %t
// Without room for the pool, the C library does all the work.
// RUN: (ulimit -v 450000 -s 1024; env MALLOC_ARENA_MAX=1 %t cramped)
// RUN: echo 'int main() {}' > %t.c && for limit in -v -d; do (ulimit $limit 900000; %cc -c %t.c -o %t.o) || exit; done
#include "check.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <new>
#include <random>
#include <thread>
#include <vector>

namespace {

constexpr size_t mebibyte = size_t{1} << 20;

struct Block {
  unsigned char *bytes = nullptr;
  size_t size = 0;
  unsigned char mark = 0;
};

bool startsWith(const Block &block, size_t size, unsigned char mark) {
  return static_cast<size_t>(std::count(block.bytes, block.bytes + size, mark)) == size;
}

void churn(std::vector<Block> &blocks, unsigned seed) {
  std::mt19937 random(seed);
  for (int step = 0; step < 40000; ++step) {
    Block &block = blocks[random() % blocks.size()];
    CHECK(startsWith(block, block.size, block.mark));
    const size_t size = 1 + random() % (step % 5000 == 0 ? 20 * mebibyte : 2U << random() % 16);
    if (const unsigned way = random() % 3; way == 0) {
      block.bytes = static_cast<unsigned char *>(std::realloc(block.bytes, size));
      CHECK(startsWith(block, std::min(size, block.size), block.mark));
    } else {
      std::free(block.bytes);
      block.bytes = static_cast<unsigned char *>(way == 1 ? malloc(size) : calloc(size, 1));
      CHECK(way == 1 || startsWith(block, size, 0));
    }
    CHECK(reinterpret_cast<uintptr_t>(block.bytes) % alignof(std::max_align_t) == 0);
    block.size = malloc_usable_size(block.bytes);
    CHECK(block.size >= size);
    block.mark = random();
    std::memset(block.bytes, block.mark, block.size);
  }
}

/// Each thread frees what others made, among them threads that are running and that have ended.
void churnInThreads() {
  std::vector<std::vector<Block>> sets(3, std::vector<Block>(2000));
  churn(sets[0], 0);
  for (unsigned round = 1; round <= 3; ++round) {
    std::jthread first([&] { churn(sets[round % 3], round); });
    std::jthread second([&] { churn(sets[(round + 1) % 3], 10 + round); });
    churn(sets[(round + 2) % 3], 20 + round);
  }
}

void freedRunsMerge() {
  std::vector<void *> runs(1000);
  for (void *&run : runs)
    run = std::malloc(8192);
  const auto highest = reinterpret_cast<uintptr_t>(*std::max_element(runs.begin(), runs.end()));
  std::shuffle(runs.begin(), runs.end(), std::mt19937());
  for (void *run : runs)
    std::free(run);
  CHECK(reinterpret_cast<uintptr_t>(std::malloc(4 * mebibyte)) < highest);
}

void outgrowPool() {
  std::vector<void *> blocks;
  for (size_t size : {8 * mebibyte, mebibyte / 16, size_t{2000}})
    for (int count = 0; count < 200; ++count)
      CHECK(blocks.emplace_back(std::malloc(size)) != nullptr);
  churnInThreads();
  for (void *block : blocks)
    std::free(block);
}

} // namespace

int main(int argc, char **) {
  if (argc == 1)
    freedRunsMerge();
  churnInThreads();
  if (argc == 1)
    outgrowPool();
  void *aligned = operator new(100, std::align_val_t{256}, std::nothrow);
  CHECK(reinterpret_cast<uintptr_t>(aligned) % 256 == 0);
  operator delete(aligned, 100, std::align_val_t{256});
  CHECK(std::malloc(0) != std::malloc(0));
  volatile size_t tooMany = SIZE_MAX;
  CHECK(!std::malloc(tooMany) && !std::calloc(tooMany / 2, 4));
}
