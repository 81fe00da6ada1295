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

static const int64_t octave = INT64_C(1) << 52;

static double restOf(const Term *term, int precision) {
  return precision > DBL_MANT_DIG ? term->rest : 0;
}

/// The slope carries the argument's error, which may be too small for a long double to add. The
/// function's own rounding shows only if the library has a wider version than the program called.
static double errorByLibrary(enum TenonMath function, int precision, const Term *inputs,
                             int count) {
  const int moving = function == TenonMath_jn || function == TenonMath_yn;
  const double error = inputs[moving].error;
  long double arguments[2] = {inputs[0].value, inputs[count - 1].value};
  const long double x = arguments[moving] += restOf(&inputs[moving], precision);
  const long double before = evaluateInLibrary(function, arguments[0], arguments[1]);
  const bool showsRounding = precision < LDBL_MANT_DIG && function != TenonMath_nextafter;
  const double rounding = showsRounding ? before - inputs[count].value : 0;
  if (error == 0)
    return rounding;
  const double leastStep = 0x1p-26 * fabs(inputs[moving].value);
  arguments[moving] = x + copysign(fmax(fabs(error), leastStep), error);
  const long double after = evaluateInLibrary(function, arguments[0], arguments[1]);
  return rounding + (after - before) * (error / (arguments[moving] - x));
}

/// These have exact results for ordinary arguments, such as pow(10, 3), which must stay exact.
static bool mayBeExact(enum TenonMath function) {
  switch (function) {
  case TenonMath_exp2:
  case TenonMath_exp10:
  case TenonMath_log2:
  case TenonMath_log10:
  case TenonMath_pow:
  case TenonMath_tgamma:
    return true;
  default:
    return false;
  }
}

/// About the base-2 logarithm of the relative error, up to 0, in units of a double's exponent.
static int64_t spoilage(const Term *term) {
  const int64_t ratio = __builtin_bit_cast(int64_t, fabs(term->error)) -
                        __builtin_bit_cast(int64_t, fabs(term->value));
  return term->error == 0 ? -2047 * octave : ratio < 0 ? ratio : 0;
}

/// Errors are as good as random, so this chooses without branches.
static inline uint32_t originOf(const Term *output, const Term *worstInput, int precision,
                                uint32_t site) {
  const int64_t after = spoilage(output);
  const int64_t growth = after - spoilage(worstInput);
  const bool isOwn =
      (worstInput->error == 0) | ((after <= (1 - precision) * octave) & (growth > octave));
  const int64_t gain = (growth >> 52) + 1 - TenonLeastGain;
  const uint32_t claim = ((uint32_t)gain << TenonGainShift | site) & -(uint32_t)(gain > 0);
  const uint32_t inherited = claim > worstInput->origin ? claim : worstInput->origin;
  return __builtin_unpredictable(isOwn) ? site | TenonRoundingBit : inherited;
}

static const Term *worstOf(const Term *inputs, int count) {
  const Term *worst = inputs;
  for (const Term *input = inputs + 1; input < inputs + count && isfinite(worst->error); ++input)
    if (!isfinite(input->error) || spoilage(input) > spoilage(worst))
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

/// Evaluates the function where each argument has moved by `times` its error. Returns false if only
/// the library has the function.
static inline bool evaluateMoved(enum TenonMath function, int precision, const Term *terms,
                                 double times, Wide *outputs) {
  Wide inputs[4] = {};
  for (int index = 0; index < shapes[function].inputs; ++index) {
    const Term *input = &terms[index];
    const double shift = restOf(input, precision) + times * input->error;
    inputs[index] = shift == 0 ? wide(input->value) : exactSum(input->value, shift);
  }
  return evaluateReal(function, inputs, outputs) || evaluateComplex(function, inputs, outputs);
}

/// A quad has more digits than wide arithmetic, which can only tell what the arguments' errors do.
/// If that is too little to see, they are magnified, and of the two directions the one that changes
/// the result less has crossed no jump or branch cut.
static double errorOfQuad(enum TenonMath function, const Term *terms, const Term *worst, int index,
                          Wide exact) {
  if (worst->error == 0)
    return 0;
  Wide computed[2], ahead[2], behind[2];
  evaluateMoved(function, QuadPrecision, terms, 0, computed);
  const double change = subtract(exact, computed[index]).high;
  const double times = 0x1p-40 * fabs(worst->value / worst->error);
  if (fabs(change) > 0x1p-40 * fabs(exact.high) || times <= 1)
    return change;
  evaluateMoved(function, QuadPrecision, terms, times, ahead);
  evaluateMoved(function, QuadPrecision, terms, -times, behind);
  const double forwards = subtract(ahead[index], computed[index]).high;
  const double backwards = subtract(computed[index], behind[index]).high;
  return (fabs(backwards) < fabs(forwards) || isnan(forwards) ? backwards : forwards) / times;
}

[[gnu::noinline]] static void modelWidely(enum TenonMath function, int precision, uint32_t site,
                                          Term *terms) {
  const int inputCount = shapes[function].inputs;
  Wide exact[2];
  const bool isWide = evaluateMoved(function, precision, terms, 1, exact);
  const Term *worst = worstOf(terms, inputCount);

  for (int index = 0; index < shapes[function].outputs; ++index) {
    Term *output = &terms[inputCount + index];
    if (!isWide)
      output->error = errorByLibrary(function, precision, terms, inputCount);
    else if (precision == QuadPrecision)
      output->error = errorOfQuad(function, terms, worst, index, exact[index]);
    else
      output->error =
          (exact[index].high - output->value) + (exact[index].low - restOf(output, precision));
    // The exact argument may lie outside the domain, or the wide formula may overflow.
    if (!isfinite(output->error) || (precision != QuadPrecision && mayBeExact(function) &&
                                     fabs(output->error) < 0x1p-62 * fabs(output->value)))
      output->error = 0;
    output->origin = originOf(output, worst, precision, site);
    if (!isfinite(worst->error) || !isfinite(output->value)) {
      output->error = isfinite(output->value) && worst->origin == 0 ? 0 : NAN;
      output->origin = isfinite(worst->error) ? site | TenonRoundingBit : worst->origin;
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
