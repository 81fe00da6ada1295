#include "shape.h"

namespace geo {

double Circle::area() const {
  return PI_TIMES(SQUARE(radius));
}

double weight(const Shape *s, double scale) {
  // The weight follows from the area.
  return scale * s->area();
}

double weight(int grams) {
  return grams / 1000.0;
}

static int forgotten(int ignored) {
  return 0;
}

} // namespace geo
