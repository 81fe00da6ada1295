// The report, the options, and the ways of keeping code out of it.
// RUN: %cc -fsanitize=numerical %s -o %t
// RUN: %t 2>%t.err; test $? = 66 && FileCheck %s <%t.err --implicit-check-not='lost at'
// RUN: %t fail; test $? = 3
// RUN: TENON_NUMERIC_OPTIONS=exitcode=9 %t; test $? = 9
// RUN: TENON_NUMERIC_OPTIONS=threshold=0.1:exitcode=0 %t 2>&1 | grep -c 'lost at' | grep -x 1
// RUN: TENON_NUMERIC_OPTIONS=halt=1 not --status 66 %t 2>&1 | FileCheck %s --check-prefix=HALT
// RUN: TENON_NUMERIC_OPTIONS=speed=1 not %t 2>&1 | grep "unknown option 'speed'"
// RUN: TENON_NUMERIC_OPTIONS=threshold=x not %t 2>&1 | grep "'threshold' needs a number"
// RUN: printf '\xef\xbb\xbffun:mild \r\n \r\n# note\rsrc:*/options.c:*\r\n' >%t.suppressions
// RUN: TENON_NUMERIC_OPTIONS=suppressions=%t.suppressions %t 2>&1 | not grep 'lost at'
// RUN: printf 'fun:mild\nfun:grave\n' >%t.ignored
// RUN: %cc -fsanitize=numerical -fsanitize-ignorelist=%t.ignored %s -o %t.quiet && %t.quiet
// RUN: not %cc -fsanitize=numerical,address %s -o %t.both 2>&1 | grep "unsupported option"
#include <stdio.h>
#include <tenon/numeric.h>

volatile double big = 1e8, small = 1e-8;

// CHECK: shadow at {{.*}}options.c
// CHECK-NEXT: value 100000000.00000001, {{.*}}: 16 correct digits

static double grave(void) {
  // CHECK: inaccurate value (3 times)
  // CHECK-NEXT: value 1.4901161193847656e-08, estimated exact value 1e-08 {{.*}}: 0 correct digits
  // CHECK-NEXT: lost at {{.*}}options.c:[[#@LINE+1]]:24 in grave: cancellation, in this subtraction
  return (big + small) - big;
  // CHECK-NEXT: | return (big + small) - big;
  // CHECK-NEXT: | ^
  // CHECK-NEXT: seen at {{.*}} in main
  // CHECK-NEXT: #0 main at {{.*}}options.c
}

static double mild(void) {
  // CHECK: 2 correct digits
  // CHECK-NEXT: lost at {{.*}} in mild
  // HALT: in mild
  // HALT-NOT: {{grave|finished}}
  return (big + 100 * small) - big;
}

__attribute__((no_sanitize("numerical"))) static void exempt(double noise) {
  printf("%g %g\n", noise, (big + small) - big);
}

int main(int count, char **arguments) {
  tenon_numeric_print(big + small);
  __nsan_check_double(mild());
  for (int round = 0; round < 3; ++round)
    tenon_numeric_check(grave());
  const double noise = (big + small) - big;
  exempt(noise);
  printf("finished %g\n", tenon_numeric_reset(noise));
  return count > 1 || tenon_numeric_error(noise) >= 0 ? 3 : 0;
}
