// An exception_ptr can be rethrown twice. Wine's own runtime destroys the object the first time.
// RUN: %check-windows -std=c++20 %s
#include "check.h"

#include <exception>
#include <stdexcept>
#include <string>

int main() {
  std::exception_ptr p;
  try {
    throw std::runtime_error("kept");
  } catch (...) {
    p = std::current_exception();
  }
  for (int i = 0; i < 2; ++i)
    try {
      std::rethrow_exception(p);
    } catch (std::exception &e) {
      CHECK(std::string(e.what()) == "kept");
    }
}
