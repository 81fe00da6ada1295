// Each kind of output, and each way of giving input.
// RUN: rm -rf %t && mkdir %t && cd %t

// RUN: %cc -E -DSTATUS=7 %s | FileCheck %s --check-prefix=EXPANDED
// EXPANDED: return 7;
// RUN: %cc -fsyntax-only %s && test -z "$(ls)"
// RUN: %cc -fsyntax-only -Xclang -ast-dump %s | FileCheck %s --check-prefix=TREE
// TREE: FunctionDecl {{.*}} main 'int (void)'
// RUN: %cc -M %s | FileCheck %s --check-prefix=DEPENDS
// RUN: %cc -MD -MF depends -c %s && FileCheck %s --check-prefix=DEPENDS < depends
// DEPENDS: outputs.o:
// DEPENDS: stddef.h

// RUN: %cc outputs.o && ./a.out
// RUN: %cc -S %s && %cc outputs.s && ./a.out
// RUN: %cc -S -emit-llvm %s && %cc outputs.ll && ./a.out
// RUN: %cc -c -emit-llvm %s && %cc -O2 outputs.bc && ./a.out
// RUN: %cc -S -masm=intel %s -o - | FileCheck %s --check-prefix=INTEL
// INTEL: .intel_syntax
// RUN: %cc -save-temps %s && test -s outputs.i && ./a.out
// RUN: %cc -fno-integrated-as %s && ./a.out
// RUN: mkfifo pipe.o && { cat pipe.o > piped.o & } && %cc -c %s -o pipe.o && wait && test -p pipe.o
// RUN: %cc piped.o && ./a.out
// RUN: %cc -c -g -gsplit-dwarf %s && llvm-dwarfdump outputs.dwo | grep '"main"'
// RUN: %cc -c -ftime-trace %s && grep BaselineBackEnd outputs.json
// RUN: %cc -c -ftime-trace -fno-baseline-backend %s && grep CodeGenPasses outputs.json
// RUN: %cc -c -fstack-usage %s && grep main outputs.su

// RUN: %cc -xc - < %s && ./a.out
// RUN: printf '"-DSTATUS=(1 + 2)"\r\n@inner\r\n' > outer && echo '%s -o "two words"' > inner
// RUN: %cc @outer && { "./two words" || test $? = 3; }
// RUN: echo @loop > loop && not %cc @loop 2>&1 | FileCheck %s --check-prefix=LOOP
// LOOP: tenon: error: recursive expansion

#include <stddef.h>

#ifndef STATUS
#define STATUS 0
#endif

int main(void) {
  return STATUS;
}
