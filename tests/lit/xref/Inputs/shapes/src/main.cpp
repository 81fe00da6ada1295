#include "shape.h"

#include <stdio.h>

int main() {
  geo::Ring ring;
  ring.id = 7;
  double total = weight(&ring, 2);
  total += geo::weight(ring.id);
  auto twice = [&] { return 2 * ring.area(); };
  printf("<script>alert(1)</script> %g\n", total + twice() + geo::platform());
}
