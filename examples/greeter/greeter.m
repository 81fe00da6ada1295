// A category on a Foundation class, literals and fast enumeration.
#import <Foundation/Foundation.h>

@interface NSString (Greeting)
- (NSString *)greeting;
@end

@implementation NSString (Greeting)
- (NSString *)greeting {
  return [@"Hello, " stringByAppendingString:self];
}
@end

int main(void) {
  @autoreleasepool {
    for (NSString *name in @[ @"GNUstep", @"Tenon" ])
      puts([[name greeting] UTF8String]);
  }
}
