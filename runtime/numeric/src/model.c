// The shadows of a library function's results: the function at the exact arguments, less the
// result.
#include "functions.h"
#include "state.h"

#include <errno.h>
#include <float.h>

static const struct {
  uint8_t inputs, outputs;
} shapes[] = {
#define SHAPE(name, inputs, outputs) {inputs, outputs},
    TENON_MATH_FUNCTIONS(SHAPE)
#undef SHAPE
};

/// Without a wider version, a function's own rounding is unknown, but its slope can be measured.
static double propagatedError(enum TenonMath function, const Term *inputs, int count) {
  const int moving = function == TenonMath_jn || function == TenonMath_yn;
  const double x = inputs[moving].value;
  const double error = inputs[moving].error;
  if (error == 0)
    return 0;
  const double leastStep = 0x1p-26 * fabs(x);
  double arguments[2] = {inputs[0].value, inputs[count - 1].value};
  const double before = evaluateNarrow(function, arguments[0], arguments[1]);
  arguments[moving] = x + copysign(fmax(fabs(error), leastStep), error);
  const double after = evaluateNarrow(function, arguments[0], arguments[1]);
  return (after - before) * (error / (arguments[moving] - x));
}

/// These have exact results for ordinary arguments, such as pow(10, 3), which must stay exact.
static bool mayBeExact(enum TenonMath function) {
  switch (function) {
  case TenonMath_exp2:
  case TenonMath_exp10:
  case TenonMath_log2:
  case TenonMath_log10:
  case TenonMath_pow:
    return true;
  default:
    return false;
  }
}

/// A rough relative error, which is cheap and stays finite.
static double spoilage(const Term *term) {
  return term->error == 0 ? 0 : fabs(term->error) / (fabs(term->value) + fabs(term->error));
}

static uint32_t originOf(const Term *output, const Term *worstInput, int precision, uint32_t site) {
  const double before = spoilage(worstInput);
  const double after = spoilage(output);
  const double rounding = __builtin_bit_cast(double, (uint64_t)(1024 - precision) << 52);
  if (before == 0 || (after <= rounding && after > 2 * before))
    return site;
  if (!(after > (1 << TenonLeastGain) * before))
    return worstInput->origin;
  const uint32_t amplifier = (uint32_t)fmin(logb(after / before), 2047) << TenonSiteBits | site;
  return amplifier > worstInput->origin ? amplifier : worstInput->origin;
}

static const Term *worstOf(const Term *inputs, int count) {
  const Term *worst = inputs;
  for (const Term *input = inputs + 1; input < inputs + count; ++input)
    if (isnan(input->error) || spoilage(input) > spoilage(worst))
      worst = input;
  return worst;
}

/// For a float, the library's double version is wide enough, and much faster than ours.
static double (*const doubleVersions[sizeof shapes / sizeof *shapes])(double) = {
    [TenonMath_exp] = exp,   [TenonMath_exp2] = exp2, [TenonMath_expm1] = expm1,
    [TenonMath_log] = log,   [TenonMath_log2] = log2, [TenonMath_log1p] = log1p,
    [TenonMath_sin] = sin,   [TenonMath_cos] = cos,   [TenonMath_tan] = tan,
    [TenonMath_atan] = atan, [TenonMath_tanh] = tanh, [TenonMath_erf] = erf,
};

static bool modelInDouble(enum TenonMath function, uint32_t site, Term *terms) {
  const Term *input = &terms[0];
  Term *output = &terms[1];
  output->error = doubleVersions[function](input->value + input->error) - output->value;
  output->origin = originOf(output, input, FLT_MANT_DIG, site);
  return isfinite(output->error);
}

static void modelWidely(enum TenonMath function, int precision, uint32_t site, Term *terms) {
  const int inputCount = shapes[function].inputs;
  Wide inputs[4] = {};
  Wide exact[2];
  for (int index = 0; index < inputCount; ++index) {
    const Term *input = &terms[index];
    inputs[index] = input->error == 0 ? wide(input->value) : exactSum(input->value, input->error);
  }
  const bool isWide =
      evaluateReal(function, inputs, exact) || evaluateComplex(function, inputs, exact);
  const Term *worst = worstOf(terms, inputCount);

  for (int index = 0; index < shapes[function].outputs; ++index) {
    Term *output = &terms[inputCount + index];
    output->error = isWide ? (exact[index].high - output->value) + exact[index].low
                           : propagatedError(function, terms, inputCount);
    // The exact argument may lie outside the domain, or the wide formula may overflow.
    if (!isfinite(output->error) ||
        (mayBeExact(function) && fabs(output->error) < 0x1p-62 * fabs(output->value)))
      output->error = 0;
    output->origin = originOf(output, worst, precision, site);
    if (isnan(worst->error) || !isfinite(output->value)) {
      output->error = isfinite(output->value) && worst->origin == 0 ? 0 : NAN;
      output->origin = isnan(worst->error) ? worst->origin : site;
    }
  }
}

/// `terms` has the inputs, and then the outputs, whose shadows this fills in.
ENTRY_POINT void __tenon_numeric_model(enum TenonMath function, int precision, uint32_t site,
                                       Term *terms) {
  const int programErrno = errno;
  if (precision != FLT_MANT_DIG || !doubleVersions[function] ||
      !modelInDouble(function, site, terms))
    modelWidely(function, precision, site, terms);
  errno = programErrno;
}
