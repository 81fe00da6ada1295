// What the C++ functions that scope_programs.py writes are made of. It follows program_events.h.

// The least that the language asks of <coroutine>, which Windows has only with libc++.
namespace std {
template <typename Result, typename...> struct coroutine_traits : Result {};
template <typename Promise = void> struct coroutine_handle {
  static coroutine_handle from_address(void *frame) noexcept { return {frame}; }
  void *frame;
};
} // namespace std

#ifdef FAULTS
// The runtime translates a fault anew for each try block, and does not destroy all the results.
struct Error {};
extern "C" void *_set_se_translator(void (*)(unsigned, void *));
const void *const formerTranslator = _set_se_translator([](unsigned, void *) { throw Error(); });
#else
struct Error {
  Error() { ++living; }
  Error(const Error &) { ++living; }
  ~Error() { --living; }
};
#endif

struct Object {
#if defined FAULTS && !defined PEER
  __forceinline Object(int id) : id(id) {
    MAY_FAULT(id);
#else
  OPAQUE Object(int id) : id(id) {
    if (--stepsToFailure == 0)
      throw Error();
#endif
    ++living;
    event(1000 + id);
  }
  Object(const Object &) = delete;
  OPAQUE ~Object() {
    --living;
    event(-1000 - id);
  }
  OPAQUE int use() const { return event(2000 + id), flip(); }
  explicit operator bool() const { return id != 0; }
  static void *operator new(size_t size) { return event(3000), malloc(size); }
  static void operator delete(void *memory) { event(-3000), free(memory); }

  int id;
};

struct Pair {
  Object first, second;
};
OPAQUE int consume(Object object) {
  return object.use();
}
OPAQUE int release(Object *object) {
  delete object;
  return flip();
}

void *suspendedFrame;
template <bool IsReady> struct Await {
  bool await_ready() noexcept { return IsReady; }
  template <typename Handle> void await_suspend(Handle handle) noexcept {
    suspendedFrame = handle.frame;
  }
  int await_resume() noexcept { return flip(); }
};
using Pause = Await<false>;

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    Await<true> initial_suspend() { return {}; }
    Await<true> final_suspend() noexcept { return {}; }
    void return_void() { event(4000); }
    void unhandled_exception() { event(4001); }
    ~promise_type() { event(4002); }
  };
};

void drive(Task) {
  while (void *frame = suspendedFrame) {
    suspendedFrame = nullptr;
    if (flip() && flip())
      __builtin_coro_destroy(frame);
    else
      __builtin_coro_resume(frame);
  }
}

void runCatching(void (*function)()) {
  try {
    function();
  } catch (...) {
    event(5000);
  }
}
