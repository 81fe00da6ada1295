// gdb prints what a block has captured, and follows a `__block` variable to the heap.
// RUN: %cxx -fblocks -g %s -lBlocksRuntime -o %t
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cxx -fblocks -g -Og %s -lBlocksRuntime -o %t && %t
#include <Block.h>

void stop() {}

struct Owner {
  int member = 300;
  int run() {
    int copied = 20;
    __block int shared = 1;
    void (^block)(int) = Block_copy(^(int step) {
      shared += step + copied + member;
    });
    shared = 2;
    block(4000);
    stop();
    Block_release(block);
    return shared;
  }
};

int main() {
  return Owner().run() != 4322;
}

// GDB: rbreak block_invoke
// GDB: break stop
// GDB: run
// GDB: print step + member + copied + shared
// CHECK: = 4322
// GDB: continue
// GDB: up
// GDB: print shared
// CHECK: = 4322
// GDB: print block->__FuncPtr
// CHECK-NEXT: block_invoke
