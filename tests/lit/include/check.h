// CHECK(condition) ends a test program with status 1, naming the line, unless the condition holds.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define CHECK(...)                                                                                 \
  ((__VA_ARGS__) ? (void)0                                                                         \
                 : (printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #__VA_ARGS__), exit(1)))
