// GCC-built code uses a class and a category that a front end without Clang has defined.
// RUN: %clang -Wall -Wextra -Werror %S/Inputs/counter_front_end.c %libtenon-emit -o %t.front
// RUN: %t.front x86_64-pc-linux-gnu add: %t.ll && %cc -O1 -c %t.ll -o %t.o
// RUN: gcc -std=gnu11 %s %t.o -lobjc -o %t && %t
// RUN: not %t.front x86_64-pc-linux-gnu add:to: %t.bad | FileCheck %s --check-prefix=ARITY
// ARITY: the method 'add:to:' must take two pointers, and one argument for each ':'
// RUN: not %t.front x86_64-pc-windows-msvc add: %t.bad | FileCheck %s --check-prefix=WINDOWS
// WINDOWS: Objective-C needs a Linux target
#include "check.h"

#include <objc/runtime.h>
#include <string.h>

struct Span {
  double ends[3];
};

@interface Base {
  Class isa;
  int factor;
}
+ (id)new;
- (int)add:(int)amount;
- (struct Span)span;
@end

@interface Base (Spans)
- (struct Span)spanOf:(id)other;
@end

@interface Counter : Base {
@public
  int total;
}
+ (id)make;
@end

@implementation Base
+ (id)new {
  Base *object = class_createInstance(self, 0);
  object->factor = 2;
  return object;
}
- (int)add:(int)amount {
  return factor * amount;
}
- (struct Span)span {
  return (struct Span){{1, 2, factor + 1}};
}
@end

int main(void) {
  Counter *counter = [Counter make];
  CHECK([counter add:5] == 10 && [counter add:1] == 12 && counter->total == 12);
  CHECK([counter spanOf:counter].ends[2] == 3 && [counter spanOf:nil].ends[2] == 0);

  Class ours = object_getClass(counter);
  Class base = class_getSuperclass(ours);
  CHECK(strcmp(method_getTypeEncoding(class_getInstanceMethod(ours, @selector(add:))),
               method_getTypeEncoding(class_getInstanceMethod(base, @selector(add:)))) == 0);
  CHECK(strcmp(method_getTypeEncoding(class_getInstanceMethod(base, @selector(spanOf:))),
               "{Span=[3d]}24@0:8@16") == 0);
  Ivar total = class_getInstanceVariable(ours, "total");
  CHECK(ivar_getOffset(total) == 12 && strcmp(ivar_getTypeEncoding(total), "i") == 0);
  return 0;
}
