// Under -fcheck-new even an allocation function that may throw may return null.
// RUN: %check %s -fcheck-new
#include "check.h"

static void *volatile nothing;

struct Refused {
  Refused() { CHECK(false); }
  static void *operator new(size_t) { return nothing; }
};

int main() {
  CHECK(new Refused == nullptr);
}
