// Numbers are checked when they leave in memory, and followed through atomic operations. What
// arrives from outside is exact, even with the bits of what it replaces.
// RUN: %verdicts %s
#include <complex.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

volatile double big = 1e8, small = 1e-8, huge = 1e200, one = 1;

static void output(void) {
  FILE *file = tmpfile();
  struct [[gnu::packed]] {
    char tag;
    double wide;
    float narrow;
  } record = {1, one / 3, 0};
  fwrite(&record, sizeof record, 1, file);
  record.wide = (big + small) - big;             /* CAUSE */
  record.narrow = ((float)big + 1) - (float)big; /* CAUSE */
  fwrite(&record, sizeof record, 1, file);
  const double values[] = {1, 2, (big + small) - big}; /* CAUSE */
  write(fileno(file), values, sizeof values);
}

static void input(void) {
  // Each is zero, and all error.
  double zeros[3];
  for (int index = 0; index < 3; ++index)
    zeros[index] = (huge + one) - huge;
  sscanf("0", "%lf", &zeros[0]);
  fread(&zeros[1], sizeof(double), 1, fopen("/dev/zero", "rb"));
  union {
    double number;
    long bits;
  } both = {zeros[2]};
  both.bits = 0;
  printf("%g %g %g\n", zeros[0], zeros[1], both.number);
}

static void atomics(void) {
  static _Atomic double stored, added, multiplied = 1;
  static double fetched;
  stored = big + small;
  printf("%g\n", stored - big); /* CAUSE */
  added += big;
  added += small;
  printf("%g\n", added - big); /* CAUSE */
  multiplied *= big + small;
  printf("%g\n", multiplied - big); /* CAUSE */
  __atomic_fetch_add(&fetched, big, __ATOMIC_RELAXED);
  __atomic_fetch_add(&fetched, small, __ATOMIC_RELAXED);
  printf("%g\n", fetched - big); /* CAUSE */
}

static void library(void) {
  printf("%g\n", 1 - erf(5.5 * one));                     /* CAUSE */
  printf("%g\n", j0(10 * small) - 1);                     /* CAUSE */
  printf("%Lg\n", creall(cexpl(small * 1e-9 * one)) - 1); /* CAUSE */
  printf("%d %g\n", (int)tgamma(6 * one), erfc(5.5 * one));
}

static void overflow(void) {
  const double side = huge / 3;
  const double square = side * (huge / 7); /* CAUSE */
  printf("%g\n", side / sqrt(square + 1));
  const double infinite = one / 3 / (one - 1); /* CAUSE */
  printf("%g\n", one / 7 * infinite);
}

static void divisionByNoise(void) {
  const double nothing = (big + small) - big - small; /* CAUSE */
  printf("%g\n", 3 * one / 7 * (1 / nothing));
  const double reversed = (big + small) - big - 1.2 * small; /* CAUSE */
  printf("%g\n", one / 3 + 1 / reversed);
  // The way of a rotation.
  const double ratio = 1 / ((big + small) - big - 1.2 * small);
  printf("%g\n", fabs(ratio / sqrt(1 + ratio * ratio)));
}

// The last steps of Newton's method cancel wholly, but their noise is not what is left.
static void refined(void) {
  double root = big;
  for (int step = 0; step < 30; ++step)
    root -= (root * root - (big + 3e-5)) / (2 * root);
  printf("%g\n", root - 1e4); /* CAUSE */
}

int main(void) {
  output();
  input();
  atomics();
  library();
  overflow();
  divisionByNoise();
  refined();
}
