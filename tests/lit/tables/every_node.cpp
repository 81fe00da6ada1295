// One of each kind of node and cast that C++ adds. clang_tables.py reads this file too.
// RUN: %check %s -std=c++26 -fms-extensions -w
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : __builtin_trap())

namespace std {
class type_info;
template <class T> struct initializer_list {
  const T *first;
  decltype(sizeof 0) count;
};
template <class Result> struct coroutine_traits {
  using promise_type = typename Result::Promise;
};
template <class = void> struct coroutine_handle {
  void *frame;
  static coroutine_handle from_address(void *frame) noexcept { return {frame}; }
  void *address() const noexcept { return frame; }
};
} // namespace std
struct _GUID {
  unsigned first;
  unsigned short second, third;
  unsigned char rest[8];
};

int alive;
struct Left {
  int left = 1;
  virtual ~Left() = default;
  virtual int side() { return 1; }
};
struct Right {
  int right = 2;
  Right(int value = 2) : right(value) {}
};
struct Both final : Left, Right {
  using Right::Right;
  int side() override { return this->right; }
  explicit operator bool() const { return true; }
  bool operator==(const Both &) const { return true; }
  __declspec(property(get = side)) int property;
  int at(int index) { return index * 2; }
  __declspec(property(get = at)) int items[];
};
struct Shared : virtual Left {};
struct Counted {
  Counted() { ++alive; }
  Counted(int, int) : Counted() {}
  ~Counted() { --alive; }
};
struct Pair {
  int first, second;
  unsigned flag : 1 = 1;
};
struct __declspec(uuid("12345678-0000-0000-0000-000000000000")) Interface;
struct Step {
  bool await_ready() noexcept { return true; }
  void await_suspend(auto) noexcept {}
  void await_resume() noexcept {}
};
struct Task {
  struct Promise {
    Task get_return_object() { return {}; }
    Step initial_suspend() { return {}; }
    Step final_suspend() noexcept { return {}; }
    Step yield_value(int value) {
      alive += value;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
};
typedef int Ints __attribute__((ext_vector_type(4)));

template <class T>
concept Small = sizeof(T) < 8;
template <int... Values> int last() {
  return Values...[sizeof...(Values) - 1] + 0 * (Values + ...);
}
inline int operator""_twice(unsigned long long value) {
  return 2 * value;
}
int &once() {
  static int value = last<1, 2>();
  return value;
}
thread_local int perThread = once();
thread_local int slot;

Task count() {
  co_await Step();
  co_yield 5;
  co_return;
}

void classes(Left *left, Both &both) {
  CHECK(dynamic_cast<Both *>(left) == &both && &static_cast<Both &>(*left) == &both &&
        left->side() == 7);
  CHECK(&typeid(*left) == &typeid(Both) && both && !(both != both) && both.property == 7 &&
        both.items[4] == 8);
  int Both::*member = &Right::right;
  int Right::*null = nullptr;
  CHECK(both.*member == 7 && !null && static_cast<int Right::*>(member) &&
        reinterpret_cast<char Both::*>(member));
  delete new Shared;
  Counted(1, 2), Counted(Counted{});
  CHECK(alive == 0 && Right(3).right == 3 && Right().right == 2);
}

void values(int two) {
  int numbers[2] = {two, int()};
  auto [first, second] = numbers;
  for (int &each : numbers)
    each += [=] { return first; }();
  CHECK(numbers[1] == 2 && Pair(1, two).second == 2 &&
        std::initializer_list<int>{1, two}.count == 2);
  CHECK(Small<int> && requires { two; } && noexcept(two) && __is_lvalue_expr(two) &&
        __array_rank(int[1]) == 1);
  CHECK(const_cast<int &>(static_cast<const int &>(two)) == 2 &&
        reinterpret_cast<unsigned &>(two) == 2);
  CHECK(__builtin_bit_cast(float, 0) == 0 && 2_twice == 4 && __null == 0 && once() == 2 &&
        ++slot == 1 && perThread == 2);
  CHECK(__uuidof(Interface).first == 0x12345678 && Ints(two == 2).x == -1);
  using Int = int;
  two.~Int();
}

int main() {
  Both both(7);
  classes(&both, both);
  values(2);
  try {
    throw 3;
  } catch (int value) {
    CHECK(value == 3);
  }
  count();
  CHECK(alive == 5);
}
