// Uninstrumented libraries, sorting, atomics and exact library results cause no false report.
// RUN: %verdicts %s --level=O2
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <sstream>

volatile double one = 1, big = 1e8, small = 1e-8;

// Nearly all error. Whatever overwrites it must not inherit that.
static double noise() {
  return (big + small) - big;
}

int main() {
  double read = noise(), sine = noise(), cosine = noise();
  std::istringstream("2.5") >> read;
  sincos(one / 3, &sine, &cosine);
  std::printf("%.17g %.17g %.17g\n", read, sine, cosine);

  double values[40];
  for (int index = 0; index < 40; ++index)
    values[index] = one / (3 + index * 7 % 40);
  std::memmove(values, values + 1, 39 * sizeof(double));
  std::sort(values, values + 39);
  std::printf("%.17g\n", values[0] + values[38]);

  double total = noise();
  __atomic_fetch_add(&total, 1.0, __ATOMIC_SEQ_CST);
  std::printf("%.17g\n", total);

  const double ten = one * 10;
  std::printf("%d %d %d %d\n", int(std::pow(ten, 3)), int(std::log2(ten - 2)),
              int(std::log10(ten * ten)), one / 3 * 3 == 1);
}
