// Types that AAPCS64 passes in different ways, and two functions for each. No type has padding.
#pragma once

#include <string.h>

#define VECTOR(element, size) element __attribute__((vector_size(size)))
#define ALIGNED __attribute__((aligned(16)))
typedef VECTOR(float, 8) Float2;
typedef VECTOR(short, 8) Short4;
typedef VECTOR(float, 16) Float4;
typedef struct ALIGNED {
  long low, high;
} AlignedPair;

// clang-format off
#define TYPES(X)                                                                                   \
  X(threeBytes, struct { char bytes[3]; })                                                         \
  X(nineBytes, struct { char bytes[9]; })                                                          \
  X(pointers, struct { void *first, *second; })                                                    \
  X(threeWords, struct { long words[3]; })                                                         \
  X(wide, __int128)                                                                                \
  X(alignedRecord, AlignedPair)                                                                    \
  X(alignedMember, struct { AlignedPair pair; })                                                   \
  X(packedWide, struct __attribute__((packed)) { __int128 value; })                                \
  X(quad, long double)                                                                             \
  X(complexQuad, _Complex long double)                                                             \
  X(complexShort, _Complex short)                                                                  \
  X(threeFloats, struct { float first; int : 0; float rest[2]; })                                  \
  X(fiveFloats, struct { float all[5]; })                                                          \
  X(floatsInUnion, union { float two[2], one; })                                                   \
  X(zeroLengthTail, struct { float value, tail[0]; })                                              \
  X(halves, struct { _Float16 first; __bf16 second; __fp16 third; })                               \
  X(alignedDoubles, struct ALIGNED { double first, second; })                                      \
  X(alignedDouble, struct { double first ALIGNED, second; })                                       \
  X(shortVectors, struct { Float2 first; Short4 second; })                                         \
  X(vectorAndDouble, struct { Float2 first; double second; })                                      \
  X(packedVectors, struct __attribute__((packed)) { Float4 first, second; })                       \
  X(hugeVector, VECTOR(double, 32))
// clang-format on

static void fill(void *object, size_t size) {
  for (size_t index = 0; index < size; ++index)
    ((unsigned char *)object)[index] = (unsigned char)(17 + index);
}

static int isFilled(const void *object, size_t size) {
  unsigned char expected[64];
  fill(expected, size);
  return memcmp(object, expected, size) == 0;
}

#define SEVEN_OF(type) type, type, type, type, type, type, type
#define DECLARE(name, ...)                                                                         \
  typedef __VA_ARGS__ name##Type;                                                                  \
  name##Type name(int, name##Type, SEVEN_OF(long), SEVEN_OF(double), name##Type, int, double);     \
  void name##Variadic(int count, ...);
// Outside extern "C", g++ passes zeroLengthTail otherwise than Clang does.
#ifdef __cplusplus
extern "C" {
TYPES(DECLARE)
}
#else
TYPES(DECLARE)
#endif
