#include "sides.h"

int sides(void) {
  return SIDES;
}
