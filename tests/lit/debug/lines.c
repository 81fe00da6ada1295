// A breakpoint on a label is hit on every path, and a builtin that fails is blamed on its own line.
// RUN: %cc -g %s -o %t
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: gdb -batch -nx -x %t.gdb %t | FileCheck %s

int route(int key) {
  int total = 0;
  switch (key) {
  case 1:
    total = key ? route(0) : 0;
  case 2:
    total += 2;
    goto done;
  case 3:
    if (key)
      total++;
  done:
    total += 4;
  }
  return total;
}

int main(int count, char **words) {
  char *nowhere = words[count];
  route(2);
  __builtin_memset(nowhere, //
                   count,   //
                   8);
}

// GDB: break 11
// GDB: break 17
// GDB: run
// CHECK: Breakpoint 1, route (key=2) at {{.*}}lines.c:12
// GDB: continue
// CHECK: Breakpoint 2, route (key=2) at {{.*}}lines.c:18
// GDB: continue
// CHECK: SIGSEGV
// GDB: backtrace
// CHECK: in main {{.*}}lines.c:26
