// A Foundation program needs no flags but the one for blocks.
// RUN: %run -fblocks %s
// RUN: %run -fblocks -O2 -g %s
#include "check.h"

#import <Foundation/Foundation.h>
#include <pthread.h>

static int deallocations;

typedef struct __attribute__((objc_boxable)) {
  double x, y, width, height;
} Box; // Large enough to be returned in memory.

@protocol Area
- (double)area;
@optional
- (int)corners;
@end

@interface Shape : NSObject <Area> {
  NSString *_name;
  Box _box;
  int _count;
}
@property(copy) NSString *name;
@property(nonatomic) Box box;
@property(nonatomic) int count;
@end

@implementation Shape
@synthesize name = _name, box = _box, count = _count;
- (double)area {
  return _box.width * _box.height;
}
- (void)dealloc {
  deallocations++;
  [_name release];
  [super dealloc];
}
@end

@interface Triangle : Shape
@end

@implementation Triangle
- (double)area {
  return [super area] / 2;
}
- (int)corners {
  return 3;
}
@end

@interface NSString (Doubling)
- (NSString *)doubled;
@end

@implementation NSString (Doubling)
- (NSString *)doubled {
  return [self stringByAppendingString:self];
}
@end

static void strings(void) {
  NSString *text = [NSString stringWithFormat:@"%@ %d %.2f", @"pi", 3, 3.14159];
  CHECK([text isEqualToString:@"pi 3 3.14"]);
  NSRange range = [text rangeOfString:@"3.14"];
  CHECK(range.location == 5 && range.length == 4);
  CHECK([[@"ab" doubled] isEqualToString:@"abab"]);
}

static void collections(void) {
  NSArray<NSNumber *> *numbers = @[ @3, @1.5, @(2 + 2), @(YES) ];
  double sum = 0;
  for (NSNumber *number in numbers)
    sum += number.doubleValue;
  CHECK(sum == 9.5);

  NSMutableArray *many = [NSMutableArray array];
  for (int i = 0; i < 100; i++)
    [many addObject:@(i)];
  int total = 0;
  for (NSNumber *number in many)
    total += number.intValue;
  CHECK(total == 4950);

  NSDictionary *table = @{@"one" : @1, @"text" : @("boxed")};
  CHECK([[table objectForKey:@"text"] isEqualToString:@"boxed"]);

  id last = @"unchanged";
  for (last in numbers)
    if ([last intValue] == 4)
      break;
  CHECK([last intValue] == 4);
  for (last in many)
    continue;
  CHECK(last == nil);
  @try {
    for (id number in many)
      [many addObject:number];
    CHECK(0);
  } @catch (NSException *mutated) {
    CHECK(many.count == 101);
  }

  Box unboxed;
  [@((Box){1, 2, 3, 4}) getValue:&unboxed];
  CHECK(unboxed.height == 4);
}

static void objects(void) {
  @autoreleasepool {
    Shape *shape = [[Triangle new] autorelease];
    NSMutableString *name = [NSMutableString stringWithString:@"first"];
    shape.name = name;
    [name setString:@"second"];
    CHECK([shape.name isEqualToString:@"first"]);
    shape.box = (Box){1, 2, 3, 4};
    CHECK(shape.box.y == 2 && [shape area] == 6);
    CHECK([shape conformsToProtocol:@protocol(Area)]);
    CHECK([shape respondsToSelector:@selector(corners)]);
    [shape setValue:@41 forKey:@"count"];
    CHECK(++shape.count == 42);
    Shape *nothing = nil;
    CHECK(nothing.count == 0 && nothing.area == 0);
    CHECK(deallocations == 0);
  }
  CHECK(deallocations == 1);
}

static void exceptions(void) {
  NSMutableString *trace = [NSMutableString string];
  @try {
    @try {
      [@[] objectAtIndex:1];
      [trace appendString:@"unreached "];
    } @catch (NSString *wrong) {
      [trace appendString:@"wrong "];
    } @catch (NSException *error) {
      [trace appendFormat:@"%@ ", error.name];
      @throw;
    } @finally {
      [trace appendString:@"finally "];
    }
  } @catch (id anything) {
    [trace appendString:@"outer"];
  }
  CHECK([trace isEqualToString:@"NSRangeException finally outer"]);
}

static void *increment(void *argument) {
  Shape *shape = argument;
  for (int i = 0; i < 10000; i++) {
    @synchronized(shape) {
      shape.count++;
    }
  }
  return NULL;
}

static void locking(void) {
  Shape *shape = [[Shape new] autorelease];
  @try {
    @synchronized(shape) {
      @throw shape;
    }
  } @catch (Shape *thrown) {
    CHECK(thrown == shape);
  }
  pthread_t other; // It would wait forever if the throw had kept the lock.
  CHECK(pthread_create(&other, NULL, increment, shape) == 0);
  increment(shape);
  pthread_join(other, NULL);
  CHECK(shape.count == 20000);
}

static void blocks(void) {
  __block int calls = 0;
  int base = 10;
  int (^add)(int) = ^(int n) { return calls++, base + n; };
  int (^copied)(int) = Block_copy(add);
  CHECK(add(1) == 11 && copied(2) == 12 && calls == 2);
  Block_release(copied);

  __block NSUInteger weighted = 0;
  [@[ @5, @6, @7 ] enumerateObjectsUsingBlock:^(id item, NSUInteger at, BOOL *stop) {
    weighted += at * [item intValue];
  }];
  CHECK(weighted == 20);
}

int main(void) {
  @autoreleasepool {
    strings();
    collections();
    objects();
    exceptions();
    locking();
    blocks();
  }
}
