// The runtime learns the same of classes, categories and protocols as it does from Clang.
// RUN: %cc -w %s -lobjc -o %t.tenon
// RUN: %clang -w -fobjc-runtime=gcc -idirafter %build/lib/tenon/objc/gcc %s -lobjc -o %t.clang
// RUN: %t.clang > %t.expected
// RUN: %t.tenon | tee %t.actual | FileCheck %s
// RUN: diff %t.expected %t.actual
// CHECK: ivar bits b{{[0-9]+}}I5
// CHECK: property count {{.*}} count setCount:
// CHECK: protocol Sized
#include "Inputs/root.h"

@protocol Named
- (const char *)name;
@end
@protocol Sized <Named>
+ (unsigned)limit;
- (oneway void)resize:(in const int *)size;
@optional
- (void)shrink;
@end
@protocol Extra
@end

@interface Thing : Root <Sized> {
  char letter;
  unsigned bits : 5;
  struct Point {
    short x, y;
  } point;
  Thing *others[2];
  int count;
}
@property(nonatomic) int count;
@property(readonly) char letter;
@end

@implementation Thing
@synthesize count;
@dynamic letter;
+ (unsigned)limit {
  return 1;
}
@end

@interface Thing (More) <Extra>
@end
@implementation Thing (More)
- (struct Point)moved:(float)distance {
  return point;
}
@end

static void printMethods(Class owner) {
  for (Method *method = class_copyMethodList(owner, NULL); *method; ++method)
    printf("method %s %s\n", sel_getName(method_getName(*method)), method_getTypeEncoding(*method));
}

static void printProtocol(Protocol *protocol) {
  printf("protocol %s\n", protocol_getName(protocol));
  for (int isInstance = 0; isInstance < 2; ++isInstance) {
    unsigned count = 0;
    struct objc_method_description *methods =
        protocol_copyMethodDescriptionList(protocol, YES, isInstance, &count);
    while (count--)
      printf("declares %s %s\n", sel_getName(methods[count].name), methods[count].types);
  }
}

// GCC's runtime has no way to ask for properties: they are in the sixteenth word of a class.
static void printProperties(Class owner) {
  struct {
    int count;
    void *next;
    struct {
      const char *name;
      unsigned flags;
      const char *getter, *getterTypes, *setter, *setterTypes;
    } entries[];
  } *list = ((void **)owner)[15];
  for (int index = 0; index < list->count; ++index)
    printf("property %s %x %s %s\n", list->entries[index].name, list->entries[index].flags,
           list->entries[index].getter, list->entries[index].setter ?: "-");
}

int main(void) {
  Class thing = objc_getClass("Thing");
  printf("%s: %s, %zu bytes\n", class_getName(thing), class_getName(class_getSuperclass(thing)),
         class_getInstanceSize(thing));
  for (Ivar *ivar = class_copyIvarList(thing, NULL); *ivar; ++ivar)
    printf("ivar %s %s %td\n", ivar_getName(*ivar), ivar_getTypeEncoding(*ivar),
           ivar_getOffset(*ivar));
  printMethods(thing);
  printMethods(object_getClass((id)thing));
  printProperties(thing);
  for (Protocol **protocol = class_copyProtocolList(thing, NULL); *protocol; ++protocol)
    printProtocol(*protocol);
  CHECK(protocol_conformsToProtocol(@protocol(Sized), @protocol(Named)));
  CHECK(protocol_isEqual(objc_getProtocol("Named"), @protocol(Named)));
}
