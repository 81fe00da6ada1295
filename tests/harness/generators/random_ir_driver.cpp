// Runs the programs of random_ir.py, and prints what they store in `seen`.
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cxxabi.h>

namespace {

struct Site {
  uint64_t low, high;
};
using Vector = uint64_t __attribute__((vector_size(16)));
constexpr uint64_t untouched = 0xA5A5A5A5A5A5A5A5;

template <typename Number> void showNext(va_list list, size_t size = sizeof(Number)) {
  const Number number = va_arg(list, Number);
  Site site = {};
  memcpy(&site, &number, size);
  printf("argument %lx %lx\n", site.high, site.low);
}

} // namespace

extern "C" {

struct Program {
  long seed;
  long siteCount;
  void (*run)();
};
/// The last has no function.
extern const Program programs[];
extern Site seen[];
static const Program *current;

void report() {
  for (long number = 0; number < current->siteCount; ++number) {
    Site &site = seen[number];
    if (site.low != untouched || site.high != untouched)
      printf("%ld %lx %lx\n", number, site.high, site.low);
    site = {untouched, untouched};
  }
}

void fill(unsigned char *bytes, size_t size) {
  for (size_t index = 0; index < size; ++index)
    bytes[index] = index * index * 29 + index / 3;
}

uint64_t digest(const unsigned char *bytes, size_t size) {
  uint64_t sum = 0;
  for (size_t index = 0; index < size; ++index)
    sum = sum * 1000003 + bytes[index];
  return sum;
}

uint64_t mix(int a, int b, int c, int d, int e, int f, int g, int h) {
  const int all[] = {a, b, c, d, e, f, g, h};
  return digest(reinterpret_cast<const unsigned char *>(all), sizeof all);
}

void showList(const char *letters, va_list list) {
  for (; *letters != '.'; ++letters)
    switch (*letters) {
      // clang-format off
    case 'i': showNext<int>(list); break;
    case 'l': showNext<long>(list); break;
    case 'w': showNext<__int128>(list); break;
    case 'd': showNext<double>(list); break;
    case 'x': showNext<long double>(list, 10); break;
    case 'v': showNext<Vector>(list); break;
      // clang-format on
    }
}

unsigned throwSome(unsigned number) {
  if (number % 7 == 1)
    throw 1;
  if (number % 7 == 2)
    throw 2L;
  return number + 1;
}

long catchIt(void *exception) {
  const char first = *static_cast<char *>(abi::__cxa_begin_catch(exception));
  abi::__cxa_end_catch();
  return first;
}
}

int main() {
  for (current = programs; current->run; ++current) {
    printf("seed %ld\n", current->seed);
    fflush(stdout);
    memset(seen, static_cast<char>(untouched), current->siteCount * sizeof(Site));
    try {
      current->run();
    } catch (...) {
      puts("thrown");
    }
    report();
  }
}
