// A root class that needs only the runtime, for programs of one source file.
#pragma once

#include "check.h"

#include <objc/runtime.h>
#include <string.h>

static int liveObjects;

__attribute__((objc_root_class))
@interface Root {
  Class isa;
  int extraOwners;
}
@end

@implementation Root
+ (id)new {
  ++liveObjects;
  return class_createInstance(self, 0);
}
- (id)retain {
  ++extraOwners;
  return self;
}
- (id)autorelease {
  --extraOwners;
  return self;
}
- (void)release {
  if (extraOwners-- == 0)
    --liveObjects, object_dispose(self);
}
@end
