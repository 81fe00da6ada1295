// Under __vectorcall, an aggregate gets only the registers that short and split vectors have left.
// RUN: %check-windows %s
// RUN: %mix-windows %s -DROOMY
#include "check.h"

typedef float Short __attribute__((vector_size(8)));
typedef float Vector __attribute__((vector_size(16)));
typedef double Wide __attribute__((vector_size(32)));
typedef struct {
  Vector parts[3];
} Three;
typedef struct {
  Wide parts[3];
} WideThree;

float __vectorcall roomy(Short first, Three second, double third);
float __vectorcall crowded(Short first, Three second, Three third);
double __vectorcall split(double first, WideThree second);

#if HALF != 1
float __vectorcall roomy(Short first, Three second, double third) {
  return first[1] + second.parts[2][3] + third;
}
float __vectorcall crowded(Short first, Three second, Three third) {
  return first[1] + second.parts[2][3] + third.parts[2][3];
}
double __vectorcall split(double first, WideThree second) {
  return first + second.parts[2][3];
}
#endif

#if HALF != 2
int main(void) {
  const Three ten = {.parts[2] = {0, 0, 0, 10}}, hundred = {.parts[2] = {0, 0, 0, 100}};
  CHECK(roomy((Short){0, 1}, ten, 100) == 111);
#ifndef ROOMY
  CHECK(crowded((Short){0, 1}, ten, hundred) == 111);
  CHECK(split(1, (WideThree){.parts[2] = {0, 0, 0, 10}}) == 11);
#endif
}
#endif
