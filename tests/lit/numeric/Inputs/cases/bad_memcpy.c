/* A sum that is right to half an ulp is copied as bytes; removing the large
   part afterwards leaves mostly rounding error. The true result is 1e-8. */
#include <stdio.h>
#include <string.h>
volatile double in_big = 1e8, in_small = 1e-8;
volatile size_t in_count = 8;
int main(void) {
  double from[8], to[8];
  unsigned char bytes[sizeof from];
  for (int i = 0; i < 8; i++)
    from[i] = in_big + in_small;
  memcpy(bytes, from, in_count * sizeof(double));
  memcpy(to, bytes, in_count * sizeof(double));
  double rest = to[5] - in_big; /* CAUSE */
  double twice = rest * 2;
  printf("%.17g\n", twice / 2);
}
