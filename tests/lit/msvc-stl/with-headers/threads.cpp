// Threads, locks, waits and futures.
// REQUIRES: msvc-stl
// RUN: %check-microsoft -stdlib=msvc -std=c++17 %s
#include "check.h"

#include <chrono>
#include <condition_variable>
#include <future>
#include <shared_mutex>
#include <vector>

using namespace std::chrono_literals;

int main() {
  std::mutex mutex;
  std::shared_mutex shared;
  std::once_flag once;
  int count = 0, starts = 0;
  std::vector<std::thread> threads;
  for (int index = 0; index < 4; ++index)
    threads.emplace_back([&] {
      std::call_once(once, [&] { ++starts; });
      for (int step = 0; step < 1000; ++step) {
        std::lock_guard lock(shared);
        ++count;
      }
    });
  for (std::thread &thread : threads)
    thread.join();
  CHECK(count == 4000 && starts == 1);
  {
    std::shared_lock reader(shared);
    CHECK(std::async([&] {
            return !shared.try_lock() && std::shared_lock(shared, std::try_to_lock);
          }).get());
  }

  std::once_flag retried;
  try {
    std::call_once(retried, [] { throw 1; });
  } catch (int) {
    std::call_once(retried, [&] { ++starts; });
  }
  CHECK(starts == 2);

  std::condition_variable changed;
  std::unique_lock lock(mutex);
  const auto start = std::chrono::steady_clock::now();
  CHECK(changed.wait_for(lock, 30ms) == std::cv_status::timeout);
  std::this_thread::sleep_for(20ms);
  CHECK(std::chrono::steady_clock::now() - start >= 50ms);
  bool ready = false;
  std::future<void> waker = std::async(std::launch::async, [&] {
    std::lock_guard held(mutex);
    ready = true;
    changed.notify_one();
  });
  CHECK(changed.wait_for(lock, 1000h, [&] { return ready; }));
  lock.unlock();

  std::shared_future<int> answer = std::async(std::launch::async, [] { return 42; });
  CHECK(std::async([=] { return answer.get(); }).get() + answer.get() == 84);
  std::promise<int> promise;
  std::future<int> promised = promise.get_future();
  CHECK(promised.wait_for(1ms) == std::future_status::timeout);
  promise.set_value(3);
  CHECK(promised.get() == 3);
}
