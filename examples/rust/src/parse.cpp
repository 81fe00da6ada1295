// The C++ half of a Rust program. It uses the standard library, and catches its exceptions.
#include <stdexcept>
#include <string>

extern "C" bool parse_number(const char *text, size_t size, int *number) {
  try {
    *number = std::stoi(std::string(text, size));
    return true;
  } catch (const std::logic_error &) {
    return false;
  }
}
