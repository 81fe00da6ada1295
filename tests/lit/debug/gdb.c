// gdb stops at a line of a C program, and prints locals, fields and a backtrace.
// RUN: %cc -g %s -o %t
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: gdb -batch -nx -x %t.gdb %t | FileCheck %s
// RUN: %cc -gdwarf-4 -O2 -c %s -o %t.o && llvm-dwarfdump --verify %t.o

enum Colour { Red, Green };
typedef struct Node {
  struct Node *next;
  double weight;
  unsigned flags : 3;
  enum Colour colour;
  union {
    int whole;
    char bytes[4];
  };
} Node;
const char *greeting = "hello";

int inspect(Node *node, int count) {
  static int calls = 41;
  int squares[count][2];
  int total = count * 14;
  for (int index = 0; index < count; ++index)
    squares[index][0] = squares[index][1] = index * index;
  {
    int total = -1;
    ++calls;
  }
  return total + squares[0][0];
}

int main(void) {
  Node last = {0, 2.5, 5, Green, {65}}, first = {&last};
  return inspect(&first, 3) != 42;
}

// GDB: break inspect
// GDB: break gdb.c:28
// GDB: break gdb.c:30
// GDB: run
// CHECK: Breakpoint 1, inspect (node=0x{{.*}}, count=3) at {{.*}}gdb.c:22
// GDB: continue
// GDB: print total
// CHECK: = -1
// GDB: continue
// GDB: print total
// CHECK: = 42
// GDB: print node->next->weight
// CHECK: = 2.5
// GDB: print *node->next
// CHECK: = {next = 0x0, weight = 2.5, flags = 5, colour = Green, {whole = 65, bytes = "A\000\000"}}
// GDB: print squares
// CHECK: = {{[{][{]}}0, 0}, {1, 1}, {4, 4}}
// GDB: print calls
// CHECK: = 42
// GDB: print greeting
// CHECK: "hello"
// GDB: backtrace
// CHECK: #0 inspect {{.*}}gdb.c:30
// CHECK-NEXT: #1 {{.*}} in main () at {{.*}}gdb.c:35
