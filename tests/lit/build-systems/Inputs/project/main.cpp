extern "C" {
#include "area.h"
}

#include <stdio.h>

int main() {
  try {
    throw area(6, 7);
  } catch (int result) {
    printf("area %d\n", result);
  }
}
