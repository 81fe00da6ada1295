// Shadows cross threads and shared libraries, which make one report between them.
// RUN: %cc -fsanitize=numerical -O2 -DLIBRARY -fPIC -shared %s -o %t.so
// RUN: %cc -fsanitize=numerical -O2 %s %t.so -pthread -o %t
// RUN: not --status 66 %t 2>&1 | FileCheck %s --implicit-check-not='lost at'
#include <pthread.h>
#include <stdio.h>

// These are the program's own, and not the maths library's.
typedef struct {
  double x, y;
} Pair;
Pair cmul(Pair left, Pair right);
void y0(double time, double *height);

#ifdef LIBRARY
Pair cmul(Pair left, Pair right) {
  return (Pair){left.x * right.x, left.y * right.y};
}

void y0(double time, double *height) {
  if (height)
    *height = 2 * time;
}

double rest(double sum, double part) {
  // CHECK: inaccurate value (4 times)
  // CHECK: lost at {{.*}}libraries.c:[[#@LINE+1]]:14 in rest: cancellation, in this subtraction
  return sum - part;
}
#else
double rest(double sum, double part);
volatile double big = 1e8, small = 1e-8;

static void *work(void *sum) {
  // CHECK: seen at {{.*}}libraries.c:[[#@LINE+1]]:3 in work
  printf("%g\n", rest(*(double *)sum, big));
  return NULL;
}

int main(void) {
  double height;
  y0(1, NULL);
  y0(1, &height);
  printf("%g %g\n", height, cmul((Pair){1, 2}, (Pair){3, 4}).x);

  double sum = big + small;
  pthread_t threads[4];
  for (int index = 0; index < 4; ++index)
    pthread_create(&threads[index], NULL, work, &sum);
  for (int index = 0; index < 4; ++index)
    pthread_join(threads[index], NULL);
}
#endif
