// The kinds of node that only Windows has. clang_tables.py reads this file too.
// RUN: %check-windows %s
int main(void) {
  int steps = 0;
  __try {
    __try {
      __asm { mov steps, 1 }
      __leave;
      steps = 5;
    } __finally {
      steps *= 2;
    }
  } __except (1) {
    steps = 0;
  }
  return steps != 2;
}
