// Instance variables lie where GCC puts them, also in a shape that Clang lays out otherwise.
// RUN: %cc -w %s -lobjc -o %t.tenon && %t.tenon > %t.actual
// RUN: gcc -std=gnu11 -w %s -lobjc -o %t.gcc && %t.gcc | diff - %t.actual
#include <objc/runtime.h>
#include <stdio.h>

typedef short Short8 __attribute__((aligned(8)));

@interface Base {
@public
  Class isa;
  char first : 4;
  Short8 moved : 3;
  char last;
}
@end
@implementation Base
@end

@interface Derived : Base {
@public
  char own;
}
@end
@implementation Derived
@end

int main(void) {
  Derived *object = class_createInstance(objc_getClass("Derived"), 0);
  object->moved = 3;
  printf("%zu %td %td %d\n", sizeof(Derived), &object->last - (char *)object,
         &object->own - (char *)object, ((char *)object)[16]);
}
