// A jump out of a termination handler is refused, where it would otherwise go astray.
// RUN: not %cc-win -w -c %s -o %t.obj 2>&1 | FileCheck %s --implicit-check-not=error:
void work(void);

void returns(void) {
  __try {
    work();
  } __finally {
    // CHECK: [[@LINE+1]]:5: error: {{.*}}a jump out of a __finally block
    return;
  }
}

void loops(int count) {
  while (count--)
    __try {
      work();
    } __finally {
      while (count)
        break;
      // CHECK: [[@LINE+1]]:7: error: {{.*}}a jump out of a __finally block
      continue;
    }
}
