// What msvcp140_atomic_wait.dll serves: waits, parallel algorithms and synchronised streams.
// REQUIRES: msvc-stl, conda-forge
// RUN: %check-windows -stdlib=msvc -std=c++20 %s
#include "check.h"

#include <algorithm>
#include <barrier>
#include <execution>
#include <latch>
#include <numeric>
#include <semaphore>
#include <sstream>
#include <syncstream>
#include <thread>
#include <vector>

int main() {
  std::latch started(2);
  std::barrier met(2);
  std::binary_semaphore done(0);
  std::ostringstream log;
  std::jthread helper([&](std::stop_token stop) {
    started.count_down();
    met.arrive_and_wait();
    std::osyncstream(log) << "met";
    done.release();
    while (!stop.stop_requested())
      std::this_thread::yield();
  });
  started.arrive_and_wait();
  met.arrive_and_wait();
  done.acquire();
  CHECK(log.str() == "met" && !done.try_acquire_for(std::chrono::milliseconds(5)));

  std::vector<long long> numbers(100000);
  std::iota(numbers.rbegin(), numbers.rend(), 1);
  std::sort(std::execution::par, numbers.begin(), numbers.end());
  CHECK(std::ranges::is_sorted(numbers));
  CHECK(std::reduce(std::execution::par, numbers.begin(), numbers.end()) == 5000050000);
}
