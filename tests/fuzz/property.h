// What the fuzz targets share.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/// Ends the run as a crash does, so that the input is kept.
#define PROPERTY(...)                                                                              \
  ((__VA_ARGS__)                                                                                   \
       ? (void)0                                                                                   \
       : (fprintf(stderr, "%s:%d: does not hold: %s\n", __FILE__, __LINE__, #__VA_ARGS__),         \
          abort()))

#ifdef __cplusplus
extern "C"
#endif
    /// Returns 0 if the input was accepted, and -1 if it was rightly refused.
    int checkInput(const uint8_t *data, size_t size);
