// A class argument of a message is destroyed once, whether or not the receiver is nil.
// RUN: %check-linux %s -std=c++20 -lobjc
#include "Inputs/root.h"
#include "trace.h"

/// The method destroys this one, and the sender any other.
struct [[clang::trivial_abi]] Light {
  Light(int id) : id(id) { note("+", id); }
  Light(const Light &other) : id(other.id) { note("c", id); }
  ~Light() { note("-", id); }
  int id;
};

@interface Printer : Root
- (void)put:(Traced)heavy with:(Light)light;
- (double)weigh:(Light)light;
@end

@implementation Printer
- (void)put:(Traced)heavy with:(Light)light {
  note("put");
}
- (double)weigh:(Light)light {
  return light.id;
}
@end

int main() {
  Printer *some = [Printer new], *none = nil;
  [some put:1 with:2];
  CHECK(traced("+1 +2 put -2 -1"));
  [none put:1 with:2];
  CHECK(traced("+1 +2 -2 -1"));
  CHECK([some weigh:3] == 3 && [none weigh:4] == 0);
  CHECK(traced("+3 -3 +4 -4"));
}
