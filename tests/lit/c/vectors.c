// GNU and OpenCL-style vectors.
// RUN: %check %s
#include "check.h"

typedef int Ints __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef float Float4 __attribute__((ext_vector_type(4)));
typedef float Float3 __attribute__((ext_vector_type(3)));
typedef float Float2 __attribute__((ext_vector_type(2)));
typedef _Bool Flags __attribute__((ext_vector_type(8)));

#define HOLDS(vector, a, b, c, d)                                                                  \
  CHECK((vector)[0] == (a) && (vector)[1] == (b) && (vector)[2] == (c) && (vector)[3] == (d))

static Ints constant = {1, 2};

static void gnu(int one) {
  Ints v = {one, 2, 3, 4}, w = {4, 3, 2, -1};
  HOLDS(constant, 1, 2, 0, 0);
  HOLDS(v * w + 1, 5, 7, 7, -3);
  HOLDS(-v / w % 3, 0, 0, -1, 1);
  HOLDS(v < w, -1, -1, 0, 0);
  HOLDS((v << one) ^ (w >> 1), 0, 5, 7, -9);
  HOLDS(__builtin_shufflevector(v, w, 7, 0, 5, 2), -1, 1, 3, 3);
  HOLDS(__builtin_convertvector(v, Floats) / 2, 0.5f, 1, 1.5f, 2);
  v[one] += 10;
  v -= w;
  HOLDS(v, -3, 9, 1, 5);
  const Bytes bytes = (Bytes)w + 1;
  CHECK(bytes[0] == 5 && bytes[15] == 0);
}

static void swizzles(float one) {
  Float4 v = {one, 2, 3, 4}, splat = one;
  HOLDS(v.wzyx + splat, 5, 4, 3, 2);
  v.xz = v.hi;
  v.odd *= 10;
  HOLDS(v, 3, 20, 4, 40);
  v.lo.y = 7;
  const Float2 pair = v.yx;
  const Float4 joined = {pair.x, pair.y, 0, one};
  HOLDS(joined, 7, 3, 0, 1);
  HOLDS(joined > 2 ? joined : splat, 7, 3, 1, 1);
  Float3 three[2] = {{1, 2, 3}, {4, 5, 6}};
  three[0] += three[1].zyx;
  CHECK(three[0].z == 7 && three[1].x == 4);

  Flags flags = {1, 0, 1};
  flags[7] = one > 0;
  CHECK(sizeof flags == 1 && flags[2] && !flags[1] && (~flags)[1] && flags[7]);
}

int main(int one, char **arguments) {
  gnu(one);
  swizzles(one);
}
