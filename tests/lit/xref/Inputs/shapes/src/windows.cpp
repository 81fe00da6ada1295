#include "shape.h"

int geo::platform() {
  return 2;
}
