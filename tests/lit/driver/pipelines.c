// At every level, the passes are the ones that Clang runs, and the same IR gives the same code.
// RUN: %clang -O2 -Xclang -disable-llvm-passes -g -S -emit-llvm %s -o %t.ll
// RUN: for flags in -O0 -O1 -O2 -O3 -Os -Oz "-O2 -fno-vectorize -fno-unroll-loops" "-O0 -flto" \
// RUN:   "-O2 -flto" "-O2 -flto=thin" "-O2 -flto -ffat-lto-objects"; do \
// RUN:   %cc $flags -c %t.ll -o %t.o -mllvm -print-pipeline-passes > %t.ours; \
// RUN:   %clang $flags -c %t.ll -o %t.o -mllvm -print-pipeline-passes > %t.theirs; \
// RUN:   grep always-inline %t.ours > /dev/null && cmp %t.ours %t.theirs || exit; done

// RUN: for flags in -O0 -O2 -Oz "-O3 -march=haswell -ffast-math" "-O2 -fno-pic -mcmodel=large" \
// RUN:   "-O2 -fPIC -ffunction-sections -fdata-sections -gz" "-O2 -flto=thin"; do \
// RUN:   %cc -g $flags -c %t.ll -o %t.ours && %clang -g $flags -c %t.ll -o %t.theirs && \
// RUN:   cmp %t.ours %t.theirs || exit; done

float weights[1024];
_Thread_local int calls;

static float weigh(float value, int i) {
  return value * weights[i % 1024];
}

float total(const float *values, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++)
    sum += weigh(values[i], i);
  calls++;
  return sum;
}
