// Shadows cross threads and shared libraries, which make one report between them.
// RUN: %cc -fsanitize=numerical -O2 -DLIBRARY -fPIC -shared %s -o %t.so
// RUN: %cc -fsanitize=numerical -O2 %s %t.so -pthread -o %t
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not='lost at'
#include <pthread.h>
#include <stdio.h>

#ifdef LIBRARY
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
  double sum = big + small;
  pthread_t threads[4];
  for (int index = 0; index < 4; ++index)
    pthread_create(&threads[index], NULL, work, &sum);
  for (int index = 0; index < 4; ++index)
    pthread_join(threads[index], NULL);
}
#endif
