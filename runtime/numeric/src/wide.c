// Elementary functions of double-double numbers. Each inverse refines the library's own result.
#include "wide.h"

/// 2^(j/64).
static const Wide powersOfTwo[64] = {
    {0x1.0000000000000p+0, 0x0.0p+0},
    {0x1.02c9a3e778061p+0, -0x1.19083535b085dp-56},
    {0x1.059b0d3158574p+0, 0x1.d73e2a475b465p-55},
    {0x1.0874518759bc8p+0, 0x1.186be4bb284ffp-57},
    {0x1.0b5586cf9890fp+0, 0x1.8a62e4adc610bp-54},
    {0x1.0e3ec32d3d1a2p+0, 0x1.03a1727c57b53p-59},
    {0x1.11301d0125b51p+0, -0x1.6c51039449b3ap-54},
    {0x1.1429aaea92de0p+0, -0x1.32fbf9af1369ep-54},
    {0x1.172b83c7d517bp+0, -0x1.19041b9d78a76p-55},
    {0x1.1a35beb6fcb75p+0, 0x1.e5b4c7b4968e4p-55},
    {0x1.1d4873168b9aap+0, 0x1.e016e00a2643cp-54},
    {0x1.2063b88628cd6p+0, 0x1.dc775814a8495p-55},
    {0x1.2387a6e756238p+0, 0x1.9b07eb6c70573p-54},
    {0x1.26b4565e27cddp+0, 0x1.2bd339940e9d9p-55},
    {0x1.29e9df51fdee1p+0, 0x1.612e8afad1255p-55},
    {0x1.2d285a6e4030bp+0, 0x1.0024754db41d5p-54},
    {0x1.306fe0a31b715p+0, 0x1.6f46ad23182e4p-55},
    {0x1.33c08b26416ffp+0, 0x1.32721843659a6p-54},
    {0x1.371a7373aa9cbp+0, -0x1.63aeabf42eae2p-54},
    {0x1.3a7db34e59ff7p+0, -0x1.5e436d661f5e3p-56},
    {0x1.3dea64c123422p+0, 0x1.ada0911f09ebcp-55},
    {0x1.4160a21f72e2ap+0, -0x1.ef3691c309278p-58},
    {0x1.44e086061892dp+0, 0x1.89b7a04ef80d0p-59},
    {0x1.486a2b5c13cd0p+0, 0x1.3c1a3b69062f0p-56},
    {0x1.4bfdad5362a27p+0, 0x1.d4397afec42e2p-56},
    {0x1.4f9b2769d2ca7p+0, -0x1.4b309d25957e3p-54},
    {0x1.5342b569d4f82p+0, -0x1.07abe1db13cadp-55},
    {0x1.56f4736b527dap+0, 0x1.9bb2c011d93adp-54},
    {0x1.5ab07dd485429p+0, 0x1.6324c054647adp-54},
    {0x1.5e76f15ad2148p+0, 0x1.ba6f93080e65ep-54},
    {0x1.6247eb03a5585p+0, -0x1.383c17e40b497p-54},
    {0x1.6623882552225p+0, -0x1.bb60987591c34p-54},
    {0x1.6a09e667f3bcdp+0, -0x1.bdd3413b26456p-54},
    {0x1.6dfb23c651a2fp+0, -0x1.bbe3a683c88abp-57},
    {0x1.71f75e8ec5f74p+0, -0x1.16e4786887a99p-55},
    {0x1.75feb564267c9p+0, -0x1.0245957316dd3p-54},
    {0x1.7a11473eb0187p+0, -0x1.41577ee04992fp-55},
    {0x1.7e2f336cf4e62p+0, 0x1.05d02ba15797ep-56},
    {0x1.82589994cce13p+0, -0x1.d4c1dd41532d8p-54},
    {0x1.868d99b4492edp+0, -0x1.fc6f89bd4f6bap-54},
    {0x1.8ace5422aa0dbp+0, 0x1.6e9f156864b27p-54},
    {0x1.8f1ae99157736p+0, 0x1.5cc13a2e3976cp-55},
    {0x1.93737b0cdc5e5p+0, -0x1.75fc781b57ebcp-57},
    {0x1.97d829fde4e50p+0, -0x1.d185b7c1b85d1p-54},
    {0x1.9c49182a3f090p+0, 0x1.c7c46b071f2bep-56},
    {0x1.a0c667b5de565p+0, -0x1.359495d1cd533p-54},
    {0x1.a5503b23e255dp+0, -0x1.d2f6edb8d41e1p-54},
    {0x1.a9e6b5579fdbfp+0, 0x1.0fac90ef7fd31p-54},
    {0x1.ae89f995ad3adp+0, 0x1.7a1cd345dcc81p-54},
    {0x1.b33a2b84f15fbp+0, -0x1.2805e3084d708p-57},
    {0x1.b7f76f2fb5e47p+0, -0x1.5584f7e54ac3bp-56},
    {0x1.bcc1e904bc1d2p+0, 0x1.23dd07a2d9e84p-55},
    {0x1.c199bdd85529cp+0, 0x1.11065895048ddp-55},
    {0x1.c67f12e57d14bp+0, 0x1.2884dff483cadp-54},
    {0x1.cb720dcef9069p+0, 0x1.503cbd1e949dbp-56},
    {0x1.d072d4a07897cp+0, -0x1.cbc3743797a9cp-54},
    {0x1.d5818dcfba487p+0, 0x1.2ed02d75b3707p-55},
    {0x1.da9e603db3285p+0, 0x1.c2300696db532p-54},
    {0x1.dfc97337b9b5fp+0, -0x1.1a5cd4f184b5cp-54},
    {0x1.e502ee78b3ff6p+0, 0x1.39e8980a9cc8fp-55},
    {0x1.ea4afa2a490dap+0, -0x1.e9c23179c2893p-54},
    {0x1.efa1bee615a27p+0, 0x1.dc7f486a4b6b0p-54},
    {0x1.f50765b6e4540p+0, 0x1.9d3e12dd8a18bp-54},
    {0x1.fa7c1819e90d8p+0, 0x1.74853f3a5931ep-55},
};

/// log(2)/64. The first part's product with any count of steps is exact.
static const Wide logStep = {0x1.62e42fef80000p-7, 0x1.1cf79abc9e3b4p-42};
static const double halfPi[3] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                 -0x1.f1976b7ed8fbcp-110};

Wide wideSqrt(Wide x) {
  const double root = sqrt(x.high);
  if (root == 0)
    return wide(0);
  return exactSum(root, subtract(x, exactProduct(root, root)).high / (2 * root));
}

Wide wideHypot(Wide x, Wide y) {
  int exponent = 0;
  frexp(fmax(fabs(x.high), fabs(y.high)), &exponent);
  x = scale(x, -exponent);
  y = scale(y, -exponent);
  return scale(wideSqrt(add(multiply(x, x), multiply(y, y))), exponent);
}

Wide wideFloor(Wide x) {
  const double whole = floor(x.high);
  return whole == x.high ? exactSum(whole, floor(x.low)) : wide(whole);
}

/// exp(x) - 1 for |x| up to log(2)/128. Only the first term needs more than a double.
static Wide smallExpm1(Wide x) {
  const double r = x.high;
  const double tail = 1 / 6.0 + r * (1 / 24.0 + r * (1 / 120.0 + r * (1 / 720.0 + r / 5040)));
  return exactSum(r, x.low + r * (x.low + r * (0.5 + r * tail)));
}

Wide wideExp(Wide x) {
  if (!(fabs(x.high) < 708))
    return wide(exp(x.high) * (1 + x.low));
  const double toInteger = 0x1.8p52;
  const double steps = (x.high * (1 / logStep.high) + toInteger) - toInteger;
  const Wide rest =
      smallExpm1(exactSum(x.high - steps * logStep.high, x.low - steps * logStep.low));
  const int count = (int)steps;
  const Wide power = powersOfTwo[count & 63];
  const Wide growth = exactProduct(power.high, rest.high);
  const Wide sum = exactSum(power.high, growth.high);
  const double low = sum.low + (growth.low + power.high * rest.low + power.low * (1 + rest.high));
  const double factor = __builtin_bit_cast(double, (uint64_t)((count >> 6) + 1023) << 52);
  return exactSum(sum.high * factor, low * factor);
}

Wide wideExpm1(Wide x) {
  return fabs(x.high) < logStep.high / 2 ? smallExpm1(x) : subtract(wideExp(x), wide(1));
}

Wide wideLog(Wide x) {
  const double guess = log(x.high) + x.low / x.high;
  return exactSum(guess, subtract(x, wideExp(wide(guess))).high / x.high);
}

Wide wideLog1p(Wide x) {
  if (fabs(x.high) > 0.5)
    return wideLog(add(x, wide(1)));
  const double guess = log1p(x.high);
  return exactSum(guess, subtract(x, wideExpm1(wide(guess))).high / (1 + x.high));
}

/// Taylor's series for sin(x)/x or cos(x), by `first` being 2 or 1, for |x| up to pi/4.
static Wide alternatingSeries(Wide square, int first) {
  double tail = 1;
  for (int n = first + 20; n > first + 6; n -= 2)
    tail = 1 - square.high * tail / (n * (n + 1));
  Wide sum = wide(tail);
  for (int n = first + 6; n >= first; n -= 2)
    sum = subtract(wide(1), divide(multiply(square, sum), wide(n * (n + 1))));
  return sum;
}

void wideSinCos(Wide x, Wide *sine, Wide *cosine) {
  if (!(fabs(x.high) < 0x1p45)) {
    *sine = wide(sin(x.high) * cos(x.low) + cos(x.high) * sin(x.low));
    *cosine = wide(cos(x.high) * cos(x.low) - sin(x.high) * sin(x.low));
    return;
  }
  const double quarters = round(x.high / halfPi[0]);
  for (int part = 0; part < 3; ++part)
    x = subtract(x, exactProduct(quarters, halfPi[part]));
  const Wide square = multiply(x, x);
  const Wide s = multiply(x, alternatingSeries(square, 2));
  const Wide c = alternatingSeries(square, 1);
  const Wide turning[4] = {s, c, negate(s), negate(c)};
  *sine = turning[(int64_t)quarters & 3];
  *cosine = turning[((int64_t)quarters + 1) & 3];
}

/// Turning the point back by the library's angle leaves a tiny angle, which equals its tangent.
Wide wideAtan2(Wide y, Wide x) {
  const double guess = atan2(y.high, x.high);
  if (x.high == 0 && y.high == 0)
    return wide(guess);
  Wide sine, cosine;
  wideSinCos(wide(guess), &sine, &cosine);
  const Wide across = subtract(multiply(y, cosine), multiply(x, sine));
  return exactSum(guess, across.high / (x.high * cosine.high + y.high * sine.high));
}
