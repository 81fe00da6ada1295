// A filter runs before any unwinding, so there is nowhere for it to jump to.
// RUN: not %cc-win -w -c %s -o %t.obj 2>&1 | FileCheck %s --implicit-check-not=error:
void work(void);

void returns(void) {
  __try {
    work();
  } __except (({
    // CHECK: [[@LINE+1]]:5: error: a jump cannot leave an exception filter
    return;
    1;
  })) {
  }
}
