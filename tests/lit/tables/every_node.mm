// One of each kind of node and cast that Objective-C adds, for clang_tables.py. The tests of the
// objc folder run the same constructs with Foundation.
// RUN: %cxx -fblocks -fobjc-exceptions -w -c %s -o %t.o
__attribute__((objc_root_class))
@interface NSObject { @public Class isa; int number; }
@property int number;
@end
@interface NSConstantString : NSObject { const char *text; unsigned length; }
@end
@interface NSNumber : NSObject
+ (id)numberWithInt:(int)value;
@end
@interface NSArray : NSObject
+ (id)arrayWithObjects:(const id *)objects count:(unsigned long)count;
- (id)objectAtIndexedSubscript:(unsigned long)index;
@end
@interface NSDictionary : NSObject
+ (id)dictionaryWithObjects:(const id *)objects forKeys:(const id *)keys count:(unsigned long)count;
@end
@protocol Named
- (int)name;
@end

@implementation NSObject
@synthesize number;
- (void *)each:(id)any with:(void *)pointer {
  __block int shared = self.number + self->number + __objc_yes;
  int (^block)(void) = ^{ return ++shared; };
  id values = @{@"a" : @[ @1, @(block()), block, (id)pointer ]};
  block = any;
  NSObject &same = *(NSNumber *)any;
  @autoreleasepool {
    @try {
      @synchronized(any->isa) {
        for (id value in values) @throw [value each:@protocol(Named) with:@selector(name)];
      }
    } @catch (id caught) {
      return (void *)@encode(int);
    } @finally {
      shared = @available(macos 10, *);
    }
  }
  return 0;
}
@end
