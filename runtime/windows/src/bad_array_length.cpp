// A new-expression with an invalid length calls this. Microsoft's libraries have it under this
// name.
#include <vcruntime_exception.h>

[[noreturn]] void __scrt_throw_std_bad_array_new_length() {
  throw std::bad_array_new_length();
}
