// The builtins behind the C++ library's utilities.
// RUN: %check %s -std=c++23
#include "check.h"

#include <new>
#include <utility>

struct Shy {
  void operator&() = delete;
  virtual int number() { return 4; }
};

int answer() {
  return 42;
}
int category(int &) {
  return 1;
}
int category(int &&) {
  return 2;
}
int category(const int &) {
  return 3;
}

int main() {
  int value = 0;
  CHECK(category(std::move(value)) == 2 && category(std::forward<int &>(value)) == 1);
  CHECK(category(std::as_const(value)) == 3 && std::move(answer)() == 42);
  int &&moved = std::move_if_noexcept(value);
  CHECK(&moved == &value && std::launder(&value) == &value);

  Shy shy;
  CHECK(__builtin_addressof(shy)->number() == 4);
  CHECK(__builtin_get_vtable_pointer(__builtin_addressof(shy)) ==
        *reinterpret_cast<void **>(__builtin_addressof(shy)));
  CHECK(__builtin_function_start(answer) == reinterpret_cast<void *>(answer));
  CHECK(!__builtin_is_constant_evaluated() && __builtin_invoke(answer) == 42);

  void *volatile plain = __builtin_operator_new(8, std::nothrow);
  CHECK(plain != nullptr);
  __builtin_operator_delete(plain);
  void *volatile aligned = __builtin_operator_new(8, std::align_val_t(256));
  CHECK(__builtin_is_aligned(aligned, 256));
  __builtin_operator_delete(aligned, std::align_val_t(256));
}
