// Link-time optimisation sees across files, with GNU ld's plugin and with LLD.
// RUN: %mix-windows %s -O2 -flto
// RUN: for flags in -flto -flto=thin "-flto -fuse-ld=lld" "-flto=thin -fuse-ld=lld"; do \
// RUN:   %cc -O2 $flags -Qunused-arguments -DHALF=1 -c %s -o %t.o && \
// RUN:   %cc -O2 $flags -DHALF=2 -DFOLDS %s %t.o -o %t && %t || exit; done

int answer(void);
void undefinedUnlessFolded(void);

#if HALF == 1
int answer(void) {
  return 42;
}
#else
int main(void) {
#ifdef FOLDS
  if (answer() != 42)
    undefinedUnlessFolded();
#endif
  return answer() - 42;
}
#endif
