// gdb stops in a method by its name, and shows its arguments, its object and a block's captures.
// RUN: %cc -g -fblocks %s -lobjc -lBlocksRuntime -o %t
// RUN: gdb -q -nx -batch -ex 'break -[Account deposit:]' -ex run -ex 'print *self' \
// RUN:   -ex 'print amount + 30' -ex up -ex 'print bonus' -ex backtrace %t | FileCheck %s
// CHECK: Breakpoint 1, -[Account deposit:] (self={{.*}}, _cmd={{.*}}, amount=12)
// CHECK: $1 = {<Root> = {isa = {{.*}}, extraOwners = 0}, balance = 30, isOpen = 1}
// CHECK: $2 = 42
// CHECK: $3 = 2
// CHECK: #1 {{.*}} in __main_block_invoke
// CHECK: #2 {{.*}} in main
#include "Inputs/root.h"

@interface Account : Root {
@public
  int balance;
  unsigned isOpen : 1;
}
@end

@implementation Account
- (void)deposit:(int)amount {
  balance += amount;
}
@end

int main(void) {
  Account *account = [Account new];
  account->balance = 30;
  account->isOpen = 1;
  int bonus = 2;
  ^{
    [account deposit:10 + bonus];
  }();
}
