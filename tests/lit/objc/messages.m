// Messages of every shape, to objects, classes, super and nil; and properties.
// RUN: %check-linux %s -std=gnu17 -lobjc
#include "Inputs/root.h"

#include <stdarg.h>

typedef struct {
  double x, y, z;
} Large;
typedef struct {
  float x;
  int y;
} Small;

static int loads;

@interface Base : Root {
@public
  char tag;
}
@end

@implementation Base
+ (void)load {
  ++loads;
}
+ (int)rank {
  return 1;
}
- (Large)scaled:(Large)value by:(double)factor {
  return (Large){value.x * factor, value.y * factor, value.z * factor};
}
- (Small)small {
  return (Small){1.5F, 2};
}
- (long double)extended {
  return 2.5L;
}
- (_Complex double)complex {
  return __builtin_complex(1.0, 2.0);
}
- (__int128)wide {
  return (__int128)1 << 100;
}
- (double)sum:(int)count, ... {
  va_list arguments;
  va_start(arguments, count);
  double sum = 0;
  while (count--)
    sum += va_arg(arguments, double);
  va_end(arguments);
  return sum;
}
- (int)next {
  static const void *const steps[] = {&&first, &&second};
  static int calls;
  goto *steps[calls++ % 2];
first:
  return 1;
second:
  return 2;
}
@end

@interface Derived : Base {
@public
  char packed;
  int low : 3, high : 20;
  Large large;
  long double extended;
  id owned;
}
@property(retain) id owned;
@property Large large;
@property long double precise;
@property(nonatomic, getter=top, setter=putTop:) int high;
@end

@compatibility_alias Alias Derived;

@implementation Derived
@synthesize owned, large, precise = extended, high;
+ (int)rank {
  return [super rank] + 1;
}
- (Small)small {
  Small result = [super small];
  ++result.y;
  return result;
}
@end

@implementation Derived (Extras)
+ (void)load {
  loads += 10 * [super rank];
}
- (long double)extended {
  return [super extended] * 2;
}
@end

static void testResults(Derived *object) {
  CHECK([object scaled:(Large){1, 2, 3} by:2].z == 6);
  CHECK([object small].x == 1.5 && [object small].y == 3);
  CHECK([object extended] == 5 && __imag__[object complex] == 2 && [object wide] >> 100 == 1);
  CHECK([object sum:3, 1.0, 2.0F, 4.0] == 7);
  CHECK([object next] == 1 && [object next] == 2);
}

static void testNil(Derived *nothing) {
  int evaluated = 0;
  Large large = {1, 2, 3};
  large = [nothing scaled:large by:++evaluated];
  CHECK(large.x == 0 && large.z == 0 && evaluated == 1);
  CHECK([nothing small].x == 0 && [nothing extended] == 0 && [nothing complex] == 0);
  CHECK([nothing wide] == 0 && [nothing sum:1, 2.0] == 0 && [nothing next] == 0 && !nothing.owned);
}

static void testProperties(Derived *object) {
  CHECK(&object->packed == &object->tag + 1);
  object->low = -1;
  object.high = 1000;
  object.high += 24;
  CHECK([object top] == 1024 && object->low == -1);
  object.large = (Large){4, 5, 6};
  object.precise = 0.25L;
  CHECK(object.large.y == 5 && object.precise++ == 0.25 && object->extended == 1.25);

  id other = [Root new];
  object.owned = other;
  [other release];
  CHECK(liveObjects == 2 && object.owned == other);
  object.owned = nil;
  CHECK(liveObjects == 1);
}

static const char encoding[] = @encode(Small);

int main(int count, char **arguments) {
  CHECK(loads == 11 && [Alias rank] == 2);
  CHECK(strcmp(encoding, "{?=fi}") == 0 && strcmp(@encode(int *), "^i") == 0);
  CHECK(strcmp(sel_getName(@selector(scaled:by:)), "scaled:by:") == 0);
  Derived *object = [Derived new];
  testResults(object);
  testNil(count > 5 ? object : nil);
  testProperties(object);
}
