// Objective-C++: C++ members in objects, and both kinds of exception in one function.
// RUN: %run -std=c++20 -fblocks -O0 %s
// RUN: %run -std=c++20 -fblocks -O2 %s
#include "trace.h"

#import <Foundation/NSException.h>
#import <Foundation/NSString.h>
#import <Foundation/NSAutoreleasePool.h>
#include <typeinfo>

struct Member : Traced {
  Member() : Traced(1) {}
};

@interface Base : NSObject
- (int)offset;
@end
@implementation Base
- (int)offset {
  return 100;
}
@end

@interface Holder : Base {
  Member member;
  int plain;
}
@property(nonatomic) Member member;
@end

@implementation Holder
@synthesize member;
- (int &)plain {
  return plain;
}
- (Traced)next:(Traced)previous {
  return previous.id + 1;
}
- (int)offset {
  const auto inLambda = [&] { return [super offset] + plain; };
  return inLambda() + ^{ return [super offset] + plain; }();
}
@end

template <typename Object> int offsetOf(Object object) {
  return [object offset];
}

// Messages can be sent while the program starts.
static const NSUInteger early = [@"four" length];

static void testMembers() {
  Holder *holder = [Holder new];
  CHECK(traced("+1") && holder.member.id == 1);
  CHECK(traced("c1 -1") && [holder next:4].id == 5);
  CHECK(traced("+4 +5 -5 -4"));
  [holder plain] = 7;
  CHECK(offsetOf(holder) == 214 && typeid(holder) == typeid(Holder *) && typeid(holder) != typeid(id));
  [holder release];
  CHECK(traced("-1"));
}

static void pass(bool isObjectiveC) {
  try {
    Traced outer(1);
    @try {
      Traced inner(2);
      if (isObjectiveC)
        [NSException raise:@"Name" format:@"reason"];
      fail();
    } @catch (NSException *exception) {
      note([[exception name] UTF8String]);
    } @finally {
      note("finally");
    }
  } catch (int) {
    note("int");
  }
}

int main() {
  @autoreleasepool {
    CHECK(early == 4);
    testMembers();
    CHECK((pass(true), traced("+1 +2 -2 Name finally -1")));
    CHECK((pass(false), traced("+1 +2 -2 finally -1 int")));
    @try {
      try {
        Traced local(1);
        throw @"text";
      } catch (int) {
        CHECK(false);
      }
    } @catch (NSString *text) {
      note([text UTF8String]);
    }
    CHECK(traced("+1 -1 text"));
  }
}
