// Checks of NEON's vectors, on values that the optimiser cannot see.
#pragma once

#include "check.h"

#include <arm_neon.h>
#include <string.h>

/// A vector or a scalar of that type, made at run time.
#define MAKE(type, ...)                                                                            \
  ({                                                                                               \
    volatile type hidden = {__VA_ARGS__};                                                          \
    hidden;                                                                                        \
  })

/// `vector` has exactly these lanes, and zeros in the rest.
#define LANES(vector, ...)                                                                         \
  do {                                                                                             \
    const __typeof__(vector) actual = (vector), expected = {__VA_ARGS__};                          \
    CHECK(#vector && memcmp(&actual, &expected, sizeof actual) == 0);                              \
  } while (0)
