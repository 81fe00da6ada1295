/* Softened gravity by direct summation. A drift velocity keeps every stored
   component away from zero, and the run is too short to become chaotic. */
#include "common.h"
enum { N = 512 };
typedef struct {
  real x, y, z, vx, vy, vz, m;
} body;
NOINLINE static void step(body *b, real dt) {
  for (int i = 0; i < N; i++) {
    real ax = 0, ay = 0, az = 0;
    for (int j = 0; j < N; j++) {
      real dx = b[j].x - b[i].x, dy = b[j].y - b[i].y, dz = b[j].z - b[i].z;
      real r2 = dx * dx + dy * dy + dz * dz + R(0.01);
      real w = b[j].m / (r2 * SQRT(r2));
      ax += w * dx, ay += w * dy, az += w * dz;
    }
    b[i].vx += dt * ax, b[i].vy += dt * ay, b[i].vz += dt * az;
  }
  for (int i = 0; i < N; i++)
    b[i].x += dt * b[i].vx, b[i].y += dt * b[i].vy, b[i].z += dt * b[i].vz;
}
int main(int argc, char **argv) {
  int reps = repetitions(argc, argv, 200);
  body *b = calloc(N, sizeof *b);
  if (!b)
    abort();
  for (int i = 0; i < N; i++) {
    b[i].x = 1 + uniform(), b[i].y = 1 + uniform(), b[i].z = 1 + uniform();
    b[i].vx = 2 + uniform(), b[i].vy = 2 + uniform(), b[i].vz = 2 + uniform();
    b[i].m = (1 + uniform()) / N;
  }
  for (int r = 0; r < reps; r++)
    step(b, R(0.001));
  double check = 0;
  for (int i = 0; i < N; i++)
    check += b[i].x + b[i].y + b[i].z;
  printf("%.9g\n", check);
  free(b);
}
