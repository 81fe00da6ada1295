// What GCC's runtime cannot do is refused by name.
// RUN: for flag in -fobjc-arc -fobjc-runtime=gnustep-2.0 -fobjc-nonfragile-abi -fnext-runtime; do \
// RUN:   not %cc $flag -c %s -o %t.o 2>&1 | grep "unsupported option '$flag'" || exit; done
// RUN: not %cc-win -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=WINDOWS
// WINDOWS: Objective-C and -fblocks need Linux
// RUN: not %cc -fno-exceptions -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=UNWINDING
// RUN: not %cxx -x objective-c++ -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=HANDLER
void work(void);

void guarded(void) {
  // UNWINDING: [[@LINE+1]]:3: error: @try cannot be used with -fno-exceptions
  @try {
    work();
  } @finally {
  }
#ifdef __cplusplus
  try {
    work();
    // HANDLER: [[@LINE+1]]:15: error: {{.*}}a C++ handler for an Objective-C object
  } catch (id object) {
  }
#endif
}
