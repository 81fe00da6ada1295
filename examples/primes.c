// Prints the primes up to a limit, and the data model of the target it was built for.
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define SYSTEM "Windows"
#else
#define SYSTEM "Linux"
#endif

int main(int argc, char **argv) {
  int limit = argc > 1 ? atoi(argv[1]) : 30;
  if (limit < 2 || limit > 10000) {
    fputs("usage: primes [LIMIT from 2 to 10000]\n", stderr);
    return 1;
  }
  char composite[10001] = {0};
  printf("%s, where long has %zu bytes:", SYSTEM, sizeof(long));
  for (int n = 2; n <= limit; n++) {
    if (composite[n])
      continue;
    printf(" %d", n);
    for (int multiple = n * n; multiple <= limit; multiple += n)
      composite[multiple] = 1;
  }
  putchar('\n');
  return 0;
}
