// A message to nil gives a null member pointer, whose bytes are not zero.
// RUN: %check-linux %s -lobjc
#include "Inputs/root.h"

struct Holder {
  int number;
  int Holder::*pointer;
};

@interface Source : Root
- (int Holder::*)pointer;
- (Holder)holder;
@end

int main() {
  Source *nobody = nil;
  CHECK(![nobody pointer]);
  CHECK([nobody holder].number == 0 && ![nobody holder].pointer);
}
