// A class, its subclass and a category, each built by another of Tenon, GCC and Clang.
// RUN: for part in 1 2 3; do \
// RUN:   %cc -w -O1 -DPART=$part -c %s -o %t.tenon$part.o && \
// RUN:   gcc -std=gnu11 -w -fobjc-exceptions -DPART=$part -c %s -o %t.gcc$part.o && \
// RUN:   %clang -w -fobjc-runtime=gcc -fexceptions -idirafter %build/lib/tenon/objc/gcc \
// RUN:     -DPART=$part -c %s -o %t.clang$part.o || exit; done
// RUN: for order in '1 2 3' '1 3 2' '2 1 3' '2 3 1' '3 1 2' '3 2 1'; do set -- $order; \
// RUN:   %cc %t.tenon$1.o %t.gcc$2.o %t.clang$3.o -lobjc -o %t && %t || exit; done
#include "check.h"

#include <objc/runtime.h>

typedef struct {
  double width, height, depth;
} Size;

@protocol Solid
- (double)volume;
@end
@protocol Breakable <Solid>
- (void)drop;
@end

@interface Shape <Solid> {
  Class isa;
  Size size;
  char mark;
}
+ (id)withSize:(Size)size;
- (Size)size;
@end

@interface Cone : Shape {
  char apex;
  int facets : 7;
}
- (int)facets;
@end

@interface Shape (Fragile) <Breakable>
@end

#if PART == 1
@implementation Shape
+ (id)withSize:(Size)initial {
  Shape *shape = class_createInstance(self, 0);
  shape->size = initial;
  shape->mark = 'm';
  return shape;
}
- (Size)size {
  return size;
}
- (double)volume {
  return size.width * size.height * size.depth;
}
@end
#elif PART == 2
@implementation Cone
+ (id)withSize:(Size)initial {
  Cone *cone = [super withSize:initial];
  cone->apex = 'a';
  cone->facets = 9;
  return cone;
}
- (double)volume {
  return [super volume] / 3;
}
- (int)facets {
  @try {
    [self drop];
  } @catch (Cone *broken) {
    return broken->facets;
  }
  return 0;
}
@end
#else
@implementation Shape (Fragile)
- (void)drop {
  CHECK(mark == 'm');
  @throw self;
}
@end

@implementation Cone (Peek)
- (char)apex {
  return apex;
}
@end

int main(void) {
  const Size size = {2, 3, 4};
  Cone *cone = [Cone withSize:size];
  CHECK([cone volume] == 8 && [cone size].depth == 4 && [cone facets] == 9 && [cone apex] == 'a');
  CHECK(class_conformsToProtocol(objc_getClass("Shape"), @protocol(Solid)));
  CHECK(class_conformsToProtocol(objc_getClass("Shape"), @protocol(Breakable)));
  return 0;
}
#endif
