// RUN: rm -f %t.db && %cc -w -fxref=%t.db -c %s -o %t.o
// RUN: %python %S/Inputs/expect.py %tenon %t.db %s
// RUN: %tenon xref --db %t.db refs sides | grep -F 'in -[Shape scale:by:]'
// clang-format off
@protocol Drawn
- (void)draw;
@end

@interface Shape {
  int sides;                                   // defs Shape::sides
}
@property(assign) int size;                    // defs Shape::size
+ (id)make;
- (int)scale:(int)x by:(int)y;                 // decls scale:by:
@end

@interface Square : Shape <Drawn>              // derived Shape, derived Drawn
@end

@implementation Shape
@dynamic size;                                 // defs Shape::size
+ (id)make { return 0; }                       // defs +[Shape make]
- (int)scale:(int)x by:(int)y {                // defs -[Shape scale:by:], defs scale:by:
  return sides * x * y;                        // refs sides, refs y
}
@end

@implementation Square
- (void)draw {}                                // overrides Drawn::draw
- (int)scale:(int)a by:(int)b {                // overrides -[Shape scale:by:], defs scale:by:
  return [super scale:a by:b];                 // callers Shape::scale:by:
}
@end

int use(Square *square) {
  square.size = 2;                             // refs Shape::size
  return [[Shape make] scale:1 by:2];          // callers make, callers Shape::scale:by:
}
