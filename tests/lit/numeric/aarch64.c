// On AArch64 the planes of shadow are 4 GiB each, and thread-local variables follow the thread
// pointer. `cases.test`, `carriers.c`, `extended.c` and `foreign.c` run there too.
// RUN: %verdicts %s --target=aarch64
// RUN: %cc-aarch64 -fsanitize=numerical %s -o %t && not --status 66 %run %t 2>&1 | FileCheck %s
#include "check.h"

#include <pthread.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

volatile double big = 1e8, small = 1e-8;
static _Thread_local double perThread[256];

[[gnu::noinline]] double sum(double left, double right) {
  return left + right;
}

// Calls must leave the shadows of thread-local variables alone.
static void *inThread(void *) {
  for (int index = 0; index < 256; ++index)
    perThread[index] = big + small;
  sum(big, small);
  // CHECK-DAG: #0 inThread at {{.*}}aarch64.c:[[#@LINE+1]]
  printf("%g\n", perThread[0] - big); /* CAUSE */
  return NULL;
}

static void acrossPlaneEnd(void) {
  const size_t plane = (size_t)1 << 32, size = plane + (plane >> 4);
  char *bytes =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  CHECK(bytes != MAP_FAILED);
  double *values = (double *)bytes;
  const size_t wrap = -(uintptr_t)(bytes + 8192) % plane / 8 + 1024;
  values[wrap + 500] = big + small;
  const double *volatile element = &values[wrap + 500];
  printf("%g\n", *element - big); /* CAUSE */
  static double copy[1024];
  memcpy(copy, &values[wrap - 512], sizeof copy);
  printf("%g\n", copy[1012] - big); /* CAUSE */
}

int main(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, inThread, NULL) == 0 && pthread_join(thread, NULL) == 0);
  acrossPlaneEnd();
}
