/* A reciprocal square root guessed from the bit pattern and refined by Newton's
   method, then negated by flipping its sign bit. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
volatile float in_x = 10;
int main(void) {
  float x = in_x / 3;
  union {
    float f;
    uint32_t u;
  } guess = {x};
  guess.u = 0x5f400000u - (guess.u >> 1);
  float y = guess.f;
  for (int i = 0; i < 4; i++)
    y *= 1.5f - 0.5f * x * y * y;
  uint32_t bits;
  memcpy(&bits, &y, sizeof bits);
  bits ^= 0x80000000u;
  memcpy(&y, &bits, sizeof y);
  printf("%.9g\n", y);
}
