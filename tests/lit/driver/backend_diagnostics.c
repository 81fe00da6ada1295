// What the back end finds is reported where the source has it, under Clang's warning flags.
// RUN: not %cc -c %s -o %t.o -DERRORS 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %cc -c %s -o %t.o -Wframe-larger-than=1000 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: not %cc -c %s -o %t.o -Werror=attribute-warning
// RUN: %cc -c %s -o %t.o -Wno-attribute-warning 2>&1 | count 0
// RUN: %cc -c %s -o %t.o -O2 -w -Rpass=inline 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %cc -c %s -o %t.o -O2 -w -foptimization-record-file=%t.yaml && grep Inlined %t.yaml

void forbidden(void) __attribute__((error("never call this")));
void dubious(void) __attribute__((warning("think twice")));
void use(char *);

#ifdef ERRORS
void assembly(void) {
  // ERROR: backend_diagnostics.c:[[#@LINE+2]]:{{[0-9]+}}: error: invalid instruction mnemonic 'frobnicate'
  // ERROR: <inline asm>:1:2: note: instantiated into assembly here
  __asm__("frobnicate");
}

// ERROR: backend_diagnostics.c:[[#@LINE+2]]:{{[0-9]+}}: error: call to 'forbidden' declared with 'error' attribute: never call this
void call(void) {
  forbidden();
}
#endif

// WARNING: backend_diagnostics.c:[[#@LINE+2]]:{{[0-9]+}}: warning: call to 'dubious' declared with 'warning' attribute: think twice
static void doubt(void) {
  dubious();
}

// REMARK: backend_diagnostics.c:[[#@LINE+2]]:{{[0-9]+}}: remark: 'doubt' inlined into 'caller'
void caller(void) {
  doubt();
}

// WARNING: backend_diagnostics.c:[[#@LINE+1]]:{{[0-9]+}}: warning: stack frame size ({{[0-9]+}}) exceeds limit (1000) in 'large'
void large(void) {
  char buffer[5000];
  use(buffer);
}
