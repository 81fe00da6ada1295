// Calls that cannot be made are reported where they are written.
// RUN: not %cc-i686 -c %s -o %t.o -DCONVENTION 2>&1 | FileCheck %s --check-prefix=CONVENTION
// RUN: not %cc -c %s -o %t.o -DVECTOR 2>&1 | FileCheck %s --check-prefix=VECTOR
// RUN: not %cc -c %s -o %t.o -O2 -DFORBIDDEN 2>&1 | FileCheck %s --check-prefix=FORBIDDEN

#ifdef CONVENTION
__attribute__((preserve_most)) int exotic(int);
// CONVENTION: refused.c:[[@LINE+2]]:{{.*}}error: {{.*}}calling convention 'preserve_most'
int call(void) {
  return exotic(1);
}
// CONVENTION: refused.c:[[@LINE+1]]:{{.*}}error: {{.*}}outside Swift's conventions
void resume(void *context __attribute__((swift_async_context))) {}
// CONVENTION: refused.c:[[@LINE+1]]:{{.*}}error: {{.*}}without SSE2
__attribute__((regcall)) void plain(double real) {}
// CONVENTION: refused.c:[[@LINE+1]]:{{.*}}error: {{.*}}'long double' argument under 'vectorcall'
__attribute__((vectorcall, target("sse2"))) void extended(long double real) {}
#endif

#ifdef VECTOR
typedef float Wide __attribute__((vector_size(32)));
__attribute__((target("avx"))) Wide make(void);
// VECTOR: refused.c:[[@LINE+2]]:{{.*}}error: {{.*}}'avx'
float call(void) {
  return make()[0];
}
#endif

#ifdef FORBIDDEN
__attribute__((error("never call this"))) void forbidden(void);
// FORBIDDEN: refused.c:[[@LINE+2]]:{{.*}}error: {{.*}}never call this
void call(void) {
  forbidden();
}
#endif
