// A program for the tests that only need one to run.
#include <stdio.h>

int main(void) {
  puts("hello");
}
