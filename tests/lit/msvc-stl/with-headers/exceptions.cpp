// The exceptions that only Microsoft's DLL, and not Wine's, can throw or keep.
// REQUIRES: msvc-stl, conda-forge
// RUN: %check-windows -stdlib=msvc -std=c++17 %s
#include "check.h"

#include <future>
#include <new>
#include <regex>

int main() {
  try {
    std::async([] { throw std::length_error("long"); }).get();
    CHECK(!"reached");
  } catch (const std::length_error &error) {
    CHECK(error.what() == std::string("long"));
  }
  try {
    std::future<int> orphan = std::promise<int>().get_future();
    orphan.get();
    CHECK(!"reached");
  } catch (const std::future_error &error) {
    CHECK(error.code() == std::future_errc::broken_promise);
  }
  try {
    std::regex("(");
    CHECK(!"reached");
  } catch (const std::regex_error &error) {
    CHECK(error.code() == std::regex_constants::error_paren);
  }
  try {
    std::thread().join();
    CHECK(!"reached");
  } catch (const std::system_error &error) {
    CHECK(error.code() == std::errc::invalid_argument);
  }
  try {
    std::set_new_handler([] { throw 5; });
    void *volatile block = operator new(SIZE_MAX / 2);
    CHECK(!block);
  } catch (int) {
    CHECK(std::get_new_handler());
  }
}
