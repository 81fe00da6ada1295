/* Computed values are replaced by exact ones from sscanf, fread and memset.
   The new values owe nothing to the old. */
#include <stdio.h>
#include <string.h>
volatile double in_x = 1;
int main(void) {
  double v[3], fresh = 7.5;
  for (int i = 0; i < 3; i++)
    v[i] = in_x / (3 + 4 * i);
  FILE *f = tmpfile();
  if (!f || fwrite(&fresh, sizeof fresh, 1, f) != 1)
    return 2;
  rewind(f);
  if (sscanf("2.5", "%lf", &v[0]) != 1 || fread(&v[1], sizeof *v, 1, f) != 1)
    return 2;
  fclose(f);
  memset(&v[2], 0, sizeof *v);
  printf("%.17g\n", v[0] + v[1] + v[2]);
}
