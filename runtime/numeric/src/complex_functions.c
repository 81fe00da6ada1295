// The functions of <complex.h>, and complex multiplication and division, in wide arithmetic.
#include "functions.h"

typedef struct Complex {
  Wide real;
  Wide imaginary;
} Complex;

static Complex timesI(Complex z) {
  return (Complex){negate(z.imaginary), z.real};
}

static Complex overI(Complex z) {
  return (Complex){z.imaginary, negate(z.real)};
}

static Complex times(Complex z, Complex w) {
  return (Complex){subtract(multiply(z.real, w.real), multiply(z.imaginary, w.imaginary)),
                   add(multiply(z.real, w.imaginary), multiply(z.imaginary, w.real))};
}

static Complex overReal(Complex z, Wide x) {
  return (Complex){divide(z.real, x), divide(z.imaginary, x)};
}

static Complex over(Complex z, Complex w) {
  const Wide size = wideHypot(w.real, w.imaginary);
  return overReal(times(z, overReal((Complex){w.real, negate(w.imaginary)}, size)), size);
}

static Complex root(Complex z) {
  const Wide large = wideSqrt(scale(add(wideHypot(z.real, z.imaginary), absolute(z.real)), -1));
  if (large.high == 0)
    return z;
  const Wide small = divide(z.imaginary, scale(large, 1));
  if (z.real.high >= 0)
    return (Complex){large, small};
  return (Complex){absolute(small), signbit(z.imaginary.high) ? negate(large) : large};
}

static Complex exponential(Complex z) {
  Wide sine, cosine;
  wideSinCos(z.imaginary, &sine, &cosine);
  return times((Complex){wideExp(z.real), wide(0)}, (Complex){cosine, sine});
}

static Complex logarithm(Complex z) {
  return (Complex){wideLog(wideHypot(z.real, z.imaginary)), wideAtan2(z.imaginary, z.real)};
}

static Wide real(enum TenonMath function, Wide x) {
  Wide result;
  evaluateReal(function, (Wide[]){x, x}, &result);
  return result;
}

/// sinh or cosh, by which of them multiplies the cosine.
static Complex hyperbolicOf(Complex z, enum TenonMath function) {
  const enum TenonMath other = function == TenonMath_sinh ? TenonMath_cosh : TenonMath_sinh;
  Wide sine, cosine;
  wideSinCos(z.imaginary, &sine, &cosine);
  return (Complex){multiply(real(function, z.real), cosine), multiply(real(other, z.real), sine)};
}

static Complex tangentH(Complex z) {
  return over(hyperbolicOf(z, TenonMath_sinh), hyperbolicOf(z, TenonMath_cosh));
}

/// Kahan's formulas, from "Branch Cuts for Complex Elementary Functions".
static Complex arcSineOrCosine(Complex z, bool isSine) {
  const Complex below = root((Complex){subtract(wide(1), z.real), negate(z.imaginary)});
  const Complex above = root((Complex){add(wide(1), z.real), z.imaginary});
  const Wide height =
      real(TenonMath_asinh, times((Complex){below.real, negate(below.imaginary)}, above).imaginary);
  if (isSine)
    return (Complex){wideAtan2(z.real, times(below, above).real), height};
  return (Complex){scale(wideAtan2(below.real, above.real), 1), negate(height)};
}

static Complex arcTangentH(Complex z) {
  const Wide gap = subtract(wide(1), z.real);
  const Wide square = multiply(z.imaginary, z.imaginary);
  const Wide width = wideLog1p(divide(scale(z.real, 2), add(multiply(gap, gap), square)));
  const Wide angle =
      wideAtan2(scale(z.imaginary, 1), subtract(multiply(gap, add(wide(1), z.real)), square));
  return (Complex){scale(width, -2), scale(angle, -1)};
}

static Complex arcCosineH(Complex z) {
  const Complex angle = arcSineOrCosine(z, false);
  return signbit(z.imaginary.high) ? overI(angle) : timesI(angle);
}

bool evaluateComplex(enum TenonMath function, const Wide *inputs, Wide *outputs) {
  const Complex z = {inputs[0], inputs[1]};
  const Complex w = {inputs[2], inputs[3]};
  Complex result = z;
  // clang-format off
  switch (function) {
  case TenonMath_cabs: result.real = wideHypot(z.real, z.imaginary); break;
  case TenonMath_carg: result.real = wideAtan2(z.imaginary, z.real); break;
  case TenonMath_cproj: break;
  case TenonMath_cmul: result = times(z, w); break;
  case TenonMath_cdiv: result = over(z, w); break;
  case TenonMath_csqrt: result = root(z); break;
  case TenonMath_cexp: result = exponential(z); break;
  case TenonMath_clog: result = logarithm(z); break;
  case TenonMath_cpow: result = exponential(times(w, logarithm(z))); break;
  case TenonMath_csinh: result = hyperbolicOf(z, TenonMath_sinh); break;
  case TenonMath_ccosh: result = hyperbolicOf(z, TenonMath_cosh); break;
  case TenonMath_ctanh: result = tangentH(z); break;
  case TenonMath_csin: result = overI(hyperbolicOf(timesI(z), TenonMath_sinh)); break;
  case TenonMath_ccos: result = hyperbolicOf(timesI(z), TenonMath_cosh); break;
  case TenonMath_ctan: result = overI(tangentH(timesI(z))); break;
  case TenonMath_casin: result = arcSineOrCosine(z, true); break;
  case TenonMath_cacos: result = arcSineOrCosine(z, false); break;
  case TenonMath_catan: result = overI(arcTangentH(timesI(z))); break;
  case TenonMath_casinh: result = overI(arcSineOrCosine(timesI(z), true)); break;
  case TenonMath_cacosh: result = arcCosineH(z); break;
  case TenonMath_catanh: result = arcTangentH(z); break;
  default: return false;
  }
  // clang-format on
  outputs[0] = result.real;
  outputs[1] = result.imaginary;
  return true;
}
