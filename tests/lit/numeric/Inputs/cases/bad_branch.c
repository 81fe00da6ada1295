/* Three points turn left, but the rounded determinant says they do not. */
#include <stdio.h>
volatile double in_px = 0.5, in_py = 0.5 + 0x1p-53, in_q = 12, in_r = 24;
int main(void) {
  double px = in_px, py = in_py, q = in_q, r = in_r;
  double left = (q - px) * (r - py);
  double right = (q - py) * (r - px);
  double turn = left - right; /* CAUSE */
  if (turn > 0)
    puts("1");
  else
    printf("%d\n", 0);
}
