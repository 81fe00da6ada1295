// The functions of <math.h>, in wide arithmetic.
#define _DEFAULT_SOURCE
#include "functions.h"

static const Wide one = {1, 0};

static Wide withSignOf(Wide x, Wide sign) {
  return sign.high < 0 ? negate(x) : x;
}

static Wide truncated(Wide x) {
  return withSignOf(wideFloor(absolute(x)), x);
}

static Wide nearest(Wide x) {
  return x.low == 0 ? wide(rint(x.high)) : wideFloor(add(x, wide(0.5)));
}

static Wide power(Wide x, Wide y) {
  if (x.high == 0 || y.high == 0)
    return wide(pow(x.high, y.high));
  const Wide size = wideExp(multiply(y, wideLog(absolute(x))));
  return x.high < 0 && fmod(y.high, 2) != 0 ? negate(size) : size;
}

static Wide cubeRoot(Wide x) {
  const double root = cbrt(x.high);
  const Wide excess = subtract(x, multiply(exactProduct(root, root), wide(root)));
  return root == 0 ? x : exactSum(root, excess.high / (3 * root * root));
}

/// sqrt(1 - x^2), taking an exact argument just outside the domain to be on its edge.
static Wide otherLeg(Wide x) {
  const Wide square = multiply(subtract(one, x), add(one, x));
  return square.high > 0 ? wideSqrt(square) : wide(0);
}

static Wide hyperbolic(enum TenonMath function, Wide x) {
  if (function == TenonMath_tanh) {
    const Wide shrunk = wideExpm1(scale(negate(absolute(x)), 1));
    return withSignOf(divide(negate(shrunk), add(shrunk, wide(2))), x);
  }
  const Wide grown = wideExpm1(absolute(x));
  const Wide exponential = add(grown, one);
  if (function == TenonMath_cosh)
    return scale(add(exponential, divide(one, exponential)), -1);
  return withSignOf(scale(add(grown, divide(grown, exponential)), -1), x);
}

static Wide inverseHyperbolic(enum TenonMath function, Wide x) {
  const Wide size = absolute(x);
  if (function == TenonMath_atanh)
    return withSignOf(scale(wideLog1p(divide(scale(size, 1), subtract(one, size))), -1), x);
  if (function == TenonMath_asinh) {
    const Wide ratio = divide(size, add(one, wideHypot(size, one)));
    return withSignOf(wideLog1p(multiply(size, add(one, ratio))), x);
  }
  const Wide excess = subtract(x, one);
  return wideLog1p(add(excess, multiply(wideSqrt(excess), wideSqrt(add(x, one)))));
}

static Wide circular(enum TenonMath function, Wide x) {
  Wide sine, cosine;
  wideSinCos(x, &sine, &cosine);
  if (function == TenonMath_tan)
    return divide(sine, cosine);
  return function == TenonMath_sin ? sine : cosine;
}

/// The library's remainder of the high parts is exact. The low parts then shift it.
static Wide wrapped(enum TenonMath function, Wide x, Wide y) {
  const bool truncates = function == TenonMath_fmod;
  const double rest = truncates ? fmod(x.high, y.high) : remainder(x.high, y.high);
  const Wide shifted = exactSum(rest, x.low - (x.high - rest) / y.high * y.low);
  const Wide periods = divide(shifted, withSignOf(absolute(y), x));
  return subtract(shifted, multiply(truncates ? wideFloor(periods) : nearest(periods),
                                    withSignOf(absolute(y), x)));
}

bool evaluateReal(enum TenonMath function, const Wide *inputs, Wide *outputs) {
  const Wide x = inputs[0];
  const Wide y = inputs[1];
  int exponent = 0;
  // clang-format off
#define YIELD(result) outputs[0] = (result); return true
  switch (function) {
  case TenonMath_exp: YIELD(wideExp(x));
  case TenonMath_exp2: YIELD(wideExp(multiply(x, wideLog2)));
  case TenonMath_exp10: YIELD(wideExp(multiply(x, wideLog10)));
  case TenonMath_expm1: YIELD(wideExpm1(x));
  case TenonMath_log: YIELD(wideLog(x));
  case TenonMath_log2: YIELD(divide(wideLog(x), wideLog2));
  case TenonMath_log10: YIELD(divide(wideLog(x), wideLog10));
  case TenonMath_log1p: YIELD(wideLog1p(x));
  case TenonMath_pow: YIELD(power(x, y));
  case TenonMath_cbrt: YIELD(cubeRoot(x));
  case TenonMath_hypot: YIELD(wideHypot(x, y));
  case TenonMath_sin: case TenonMath_cos: case TenonMath_tan: YIELD(circular(function, x));
  case TenonMath_sincos: wideSinCos(x, &outputs[0], &outputs[1]); return true;
  case TenonMath_asin: YIELD(wideAtan2(x, otherLeg(x)));
  case TenonMath_acos: YIELD(wideAtan2(otherLeg(x), x));
  case TenonMath_atan: YIELD(wideAtan2(x, one));
  case TenonMath_atan2: YIELD(wideAtan2(x, y));
  case TenonMath_sinh: case TenonMath_cosh: case TenonMath_tanh: YIELD(hyperbolic(function, x));
  case TenonMath_asinh: case TenonMath_acosh: case TenonMath_atanh:
    YIELD(inverseHyperbolic(function, x));
  case TenonMath_floor: YIELD(wideFloor(x));
  case TenonMath_ceil: YIELD(negate(wideFloor(negate(x))));
  case TenonMath_trunc: YIELD(truncated(x));
  case TenonMath_round: YIELD(withSignOf(wideFloor(add(absolute(x), wide(0.5))), x));
  case TenonMath_rint: YIELD(nearest(x));
  case TenonMath_modf: outputs[1] = truncated(x); YIELD(subtract(x, outputs[1]));
  case TenonMath_fmod: case TenonMath_remainder: YIELD(wrapped(function, x, y));
  case TenonMath_fdim: YIELD(subtract(x, y).high > 0 ? subtract(x, y) : wide(0));
  case TenonMath_ldexp: YIELD(scale(x, (int)fmax(-9999, fmin(y.high, 9999))));
  case TenonMath_frexp: frexp(x.high, &exponent); YIELD(scale(x, -exponent));
  default: return false;
  }
#undef YIELD
  // clang-format on
}

#ifdef _WIN32
#define WIDEST(name) name
#define BESSEL(name) _##name
#define LOG_GAMMA(x) lgamma(x)
#else
#define WIDEST(name) name##l
#define BESSEL(name) name##l
/// lgamma would overwrite the program's signgam.
#define LOG_GAMMA(x) lgammal_r(x, &(int){0})
#endif

long double evaluateInLibrary(enum TenonMath function, long double x, long double y) {
  // clang-format off
  switch (function) {
  case TenonMath_erf: return WIDEST(erf)(x);
  case TenonMath_erfc: return WIDEST(erfc)(x);
  case TenonMath_tgamma: return WIDEST(tgamma)(x);
  case TenonMath_lgamma: return LOG_GAMMA(x);
  case TenonMath_j0: return BESSEL(j0)(x);
  case TenonMath_j1: return BESSEL(j1)(x);
  case TenonMath_jn: return BESSEL(jn)((int)x, y);
  case TenonMath_y0: return BESSEL(y0)(x);
  case TenonMath_y1: return BESSEL(y1)(x);
  case TenonMath_yn: return BESSEL(yn)((int)x, y);
  case TenonMath_logb: return WIDEST(logb)(x);
  default: return x; // nextafter moves with its argument.
  }
  // clang-format on
}
