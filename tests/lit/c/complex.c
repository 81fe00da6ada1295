// Complex arithmetic, with the infinities that Annex G asks for.
// RUN: %check %s
#include "check.h"

#define COMPLEX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))

static volatile double two = 2, infinity = __builtin_inf();
static _Complex float constant = 1.0f + 2.0fi;

static _Complex long double squared(_Complex long double value) {
  return value * value;
}

int main(void) {
  _Complex double z = COMPLEX(1, two), w = COMPLEX(3, -4);
  CHECK(z + w == COMPLEX(4, -2) && z - w == COMPLEX(-2, 6) && z * w == COMPLEX(11, 2));
  CHECK(COMPLEX(8, 4) / COMPLEX(two, 2) == COMPLEX(3, -1) && -z == COMPLEX(-1, -2));
  CHECK(~z == COMPLEX(1, -2) && z == constant && z != w && squared(z) == COMPLEX(-3, 4));
  CHECK(z * two == COMPLEX(2, 4) && w / two == COMPLEX(1.5, -2) && two - z == COMPLEX(1, -2));
  CHECK((int)w == 3 && (_Bool)COMPLEX(0, two) && !COMPLEX(0, 0) && __imag__ two == 0);

  __real__ z = 5;
  __imag__ z += 1;
  z *= 2;
  CHECK(z++ == COMPLEX(10, 6) && z == COMPLEX(11, 6));
  double real = 2;
  real *= w;
  CHECK(real == 6);

  CHECK(__builtin_isinf(__real__(COMPLEX(infinity, infinity) * COMPLEX(1, 0))));
  CHECK(__imag__(COMPLEX(infinity, 1) * two) == 2);
  CHECK(COMPLEX(1, 1) / COMPLEX(infinity, 0) == 0);

  _Complex int gaussian = 7 + 1i;
  gaussian /= 2 + 1i;
  CHECK(__real__ gaussian == 3 && __imag__ gaussian == -1);
  _Complex signed char narrow = w;
  CHECK(narrow * narrow == -7 - 24i);
}
