/* Black-Scholes prices of in-the-money calls, with a logistic approximation
   to the normal distribution: one log, three exp and one sqrt for each. */
#include "common.h"
enum { N = 16384 };
static real cdf(real x) {
  return 1 / (1 + EXP(-x * (R(1.5976) + R(0.070566) * x * x)));
}
NOINLINE static void price(const real *spot, const real *strike, const real *years, const real *vol,
                           real rate, real *restrict out) {
  for (int i = 0; i < N; i++) {
    real spread = vol[i] * SQRT(years[i]);
    real d1 = (LOG(spot[i] / strike[i]) + rate * years[i]) / spread + spread / 2;
    out[i] = spot[i] * cdf(d1) - strike[i] * EXP(-rate * years[i]) * cdf(d1 - spread);
  }
}
int main(int argc, char **argv) {
  int reps = repetitions(argc, argv, 400);
  real *spot = new_array(N), *strike = new_array(N), *years = new_array(N);
  real *vol = new_array(N), *out = new_array(N);
  for (int i = 0; i < N; i++) {
    spot[i] = 120 + 30 * uniform(), strike[i] = 80 + 20 * uniform();
    years[i] = R(0.5) + uniform(), vol[i] = R(0.2) + R(0.2) * uniform();
  }
  double check = 0;
  for (int r = 0; r < reps; r++) {
    price(spot, strike, years, vol, R(0.01) + R(0.04) * uniform(), out);
    check += out[r % N];
  }
  printf("%.9g\n", check);
  free(spot), free(strike), free(years), free(vol), free(out);
}
