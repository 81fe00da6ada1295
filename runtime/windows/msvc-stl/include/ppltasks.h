// The part of the Parallel Patterns Library on which <future> builds std::async.
#pragma once

#include <memory>
#include <mutex>
#include <thread>

// MSVC-built objects have these classes with other members, so the symbols must differ.
#define _Task_async_state _Thread_async_state

namespace Concurrency {
inline namespace _On_threads {

template <class _Result> class task;

/// Has a thread of its own, as the standard asks of std::async.
template <> class task<void> {
public:
  task() noexcept = default;

  template <class _Function> explicit task(_Function _Work) : _State(new _Running) {
    _State->_Thread = std::thread(std::move(_Work));
  }

  void wait() const {
    std::lock_guard<std::mutex> _Lock(_State->_Joining);
    if (_State->_Thread.joinable())
      _State->_Thread.join();
  }

private:
  struct _Running {
    std::thread _Thread;
    std::mutex _Joining;
  };
  std::unique_ptr<_Running> _State;
};

template <class _Function> task<void> create_task(_Function _Work) {
  return task<void>(std::move(_Work));
}

} // namespace _On_threads
} // namespace Concurrency
