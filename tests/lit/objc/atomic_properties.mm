// The accessors of an atomic property copy a C++ object under a lock, which a throw releases.
// RUN: %check-linux %s -lobjc
#include "Inputs/root.h"

// These take the place of the runtime's.
static int locksHeld;
extern "C" int objc_sync_enter(id) {
  return ++locksHeld, 0;
}
extern "C" int objc_sync_exit(id) {
  return --locksHeld, 0;
}

struct Witness {
  Witness() = default;
  Witness(const Witness &other) : locksWhenCopied(locksHeld), locksWhenSet(other.locksWhenSet) {}
  Witness &operator=(const Witness &other) {
    if (other.locksWhenSet < 0)
      throw 0;
    locksWhenSet = locksHeld;
    return *this;
  }
  int locksWhenCopied = 0;
  int locksWhenSet = 0;
};

@interface Holder : Root {
  Witness shared;
  Witness own;
}
@property(assign) Witness shared;
@property(assign, nonatomic) Witness own;
@end
@implementation Holder
@synthesize shared, own;
@end

int main() {
  Holder *holder = [Holder new];
  Witness value;
  [holder setShared:value];
  [holder setOwn:value];
  CHECK([holder shared].locksWhenSet == 1 && [holder shared].locksWhenCopied == 1);
  CHECK([holder own].locksWhenSet == 0 && [holder own].locksWhenCopied == 0);
  value.locksWhenSet = -1;
  try {
    [holder setShared:value];
    CHECK(false);
  } catch (int) {
    CHECK(locksHeld == 0);
  }
}
