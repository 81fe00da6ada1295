// Decides whether a use of a value is a finding, and records it under its cause.
#include "state.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// An error is itself rounded, so a difference this far below the errors is no evidence.
static const double shadowNoise = 0x1p-14;

/// Nor is an error that is far below its value's last digit.
static double noiseOf(const Term *term) {
  const double shadowPrecision = term->precision == QuadPrecision ? 0x1p-160 : 0x1p-96;
  return shadowNoise * fabs(term->error) + shadowPrecision * fabs(term->value);
}

double relativeError(const Term *term) {
  if (isinf(term->error))
    return INFINITY;
  return term->error == 0 ? 0 : fabs(term->error / (term->value + term->error));
}

static bool isInaccurate(const Term *term) {
  return relativeError(term) > STATE->options.threshold;
}

/// A header's sites appear in every module that includes it.
static Finding *findingFor(Site *cause) {
  for (Finding *known = STATE->findings; known && !cause->finding; known = known->next)
    if (known->cause->line == cause->line && known->cause->column == cause->column &&
        strcmp(known->cause->file, cause->file) == 0)
      cause->finding = known;
  if (!cause->finding) {
    cause->finding = allocate(sizeof(Finding));
    *cause->finding = (Finding){.cause = cause,
                                .severity = -1,
                                .isSuppressed = isSuppressed(cause),
                                .next = STATE->findings};
    STATE->findings = cause->finding;
  }
  return cause->finding;
}

typedef struct Use {
  const Site *site;
  const void *caller;
} Use;

static void recordStack(Finding *finding, const void *caller) {
  enum { RuntimeFrames = 8 };
  void *all[RuntimeFrames + MostFrames];
  const int count = captureStack(all, RuntimeFrames + MostFrames);
  finding->frameCount = 0;
  for (int index = 0; index < count && finding->frameCount < MostFrames; ++index)
    if (finding->frameCount > 0 || all[index] == caller)
      finding->frames[finding->frameCount++] = all[index];
}

static void record(Effect effect, const Term *term, Use use) {
  const uint32_t cause = term->origin & SiteMask;
  if (cause == 0 || cause >= STATE->siteCount)
    return;
  // A finite value with no estimate came through an infinity, or else through a division by noise.
  if (effect == NotFinite && isfinite(term->value) && !(term->origin & TenonRoundingBit))
    return;
  const double severity = effect == NotFinite ? INFINITY : fmin(relativeError(term), DBL_MAX);
  lockState();
  Finding *finding = findingFor(&STATE->sites[cause]);
  ++finding->count;
  // Only a clearly worse instance is worth another walk of the stack.
  if (severity > 2 * finding->severity && !finding->isSuppressed) {
    finding->seen = use.site;
    finding->effect = effect;
    finding->worst = *term;
    finding->severity = severity;
    recordStack(finding, use.caller);
  }
  unlockState();
  if (STATE->options.halt && !finding->isSuppressed) {
    fflush(NULL);
    report();
    _Exit(STATE->options.exitCode);
  }
}

/// A program that compares with these is guarding against underflow, or asking about rounding.
static bool isLimitOfType(const Term *term) {
  const double size = fabs(term->value);
  return term->error == 0 && (size == DBL_MIN || size == FLT_MIN || size == DBL_EPSILON ||
                              size == FLT_EPSILON || size == ldexp(1, 1 - (int)term->precision));
}

static bool areEqual(const Term *left, const Term *right) {
  return left->value == right->value && left->rest == right->rest;
}

/// What is left of a residual that exact arithmetic has brought to nothing.
static bool isResidue(const Term *term) {
  return relativeError(term) > 0x1p10;
}

/// Whether a comparison that came out otherwise than in exact arithmetic is of a kind that sound
/// algorithms make: a choice between equals, or a test for convergence.
static bool isBenign(const Term *left, const Term *right, bool isTie, enum TenonUse use) {
  if (isLimitOfType(left) || isLimitOfType(right))
    return true;
  const bool areAccurate = !isInaccurate(left) && !isInaccurate(right);
  if (use == TenonEquated && areAccurate && areEqual(left, right))
    return true;
  if (left->error == 0 || right->error == 0)
    return false;
  if (isInaccurate(left) != isInaccurate(right) || isResidue(left) || isResidue(right))
    return true;
  return use != TenonEquated && (isTie || (use == TenonRanked && areAccurate));
}

static void checkBranch(const Term *terms, enum TenonUse kind, Use use) {
  const Term *left = &terms[0];
  const Term *right = &terms[1];
  const Term *worse = isnan(left->error) || fabs(left->error) >= fabs(right->error) ? left : right;
  if (!isfinite(worse->error)) {
    record(NotFinite, worse, use);
    return;
  }
  const bool isTie = fabs(terms[2].value) <= noiseOf(worse);
  if (!(isTie && areEqual(left, right)) && !isBenign(left, right, isTie, kind))
    record(Branch, worse, use);
}

/// A number that already has no fraction is judged by its accuracy alone.
static void checkConversion(const Term *term, enum TenonUse kind, Use use) {
  const double size = fabs(term->value);
  const double outwards = copysign(1, term->value);
  const double error = outwards * (term->rest + term->error);
  // An extended number may lie just below the boundary that its nearest double is on.
  const double inner = outwards * term->rest < 0 ? nextafter(size, 0) : size;
  const double whole = kind == TenonTruncated ? trunc(inner) : round(inner);
  const double exactRest = (size - whole) + error;
  const double noise = noiseOf(term);
  const double below = kind == TenonRounded ? -0.5 : whole == 0 ? -1 : 0;
  const double above = kind == TenonRounded ? 0.5 : 1;
  // At the upper boundary itself the exact result is the next integer, except for a tie in
  // rounding.
  const double roomAbove = ((whole + above) - size) - error;
  const bool differs =
      exactRest < below - noise || roomAbove < (kind == TenonRounded ? -noise : noise);
  if (size >= 0x1p52 ? isInaccurate(term) : differs)
    record(Conversion, term, use);
}

static void judge(enum TenonUse kind, const Term *terms, Use use) {
  if (kind == TenonDumped)
    printShadow(terms, use.site);
  else if (kind == TenonOrdered || kind == TenonRanked || kind == TenonEquated)
    checkBranch(terms, kind, use);
  else if (isinf(terms->error) && isfinite(terms->value))
    record(kind == TenonTruncated || kind == TenonRounded ? Conversion : Inaccurate, terms, use);
  else if (!isfinite(terms->error))
    record(NotFinite, terms, use);
  else if (kind == TenonTruncated || kind == TenonRounded)
    checkConversion(terms, kind, use);
  else if (isInaccurate(terms))
    record(Inaccurate, terms, use);
}

ENTRY_POINT void __tenon_numeric_check(enum TenonUse kind, uint32_t site, const Term *terms) {
  const int programErrno = errno;
  judge(kind, terms, (Use){&STATE->sites[site], __builtin_return_address(0)});
  errno = programErrno;
}

static void checkMemory(const char *bytes, size_t size, Use use) {
  for (size_t offset = 0; offset < size;) {
    Term term;
    const size_t length = loadTerm(bytes + offset, size - offset, &term);
    if (length > 0)
      judge(TenonLeaves, &term, use);
    offset += length > 0 ? length : 1;
  }
}

/// Checks the numbers among bytes that are about to leave instrumented code.
ENTRY_POINT void __tenon_numeric_check_memory(uint32_t site, const char *bytes, size_t size) {
  const int programErrno = errno;
  checkMemory(bytes, size, (Use){&STATE->sites[site], __builtin_return_address(0)});
  errno = programErrno;
}

/// Flang's CFI_cdesc_t.
typedef struct FortranArray {
  const char *base;
  size_t elementSize;
  int version;
  uint8_t rank, type, attribute, extra;
  struct {
    ptrdiff_t lowerBound, extent, stride;
  } dimensions[];
} FortranArray;

static void checkSection(const FortranArray *array, const char *base, int rank, Use use) {
  if (rank == 0)
    checkMemory(base, array->elementSize, use);
  for (ptrdiff_t index = 0; rank > 0 && index < array->dimensions[rank - 1].extent; ++index)
    checkSection(array, base + index * array->dimensions[rank - 1].stride, rank - 1, use);
}

ENTRY_POINT void __tenon_numeric_check_array(uint32_t site, const FortranArray *array) {
  const int programErrno = errno;
  checkSection(array, array->base, array->rank,
               (Use){&STATE->sites[site], __builtin_return_address(0)});
  errno = programErrno;
}

// The pass does the work of these at the call. Uninstrumented code has no shadows to ask about.
ENTRY_POINT void tenon_numeric_check(double) {}
ENTRY_POINT void tenon_numeric_print(double) {}
ENTRY_POINT double tenon_numeric_error(double) {
  return 0;
}
ENTRY_POINT double tenon_numeric_reset(double value) {
  return value;
}
ENTRY_POINT void __nsan_check_float(float) {}
ENTRY_POINT void __nsan_check_double(double) {}
ENTRY_POINT void __nsan_check_longdouble(long double) {}
ENTRY_POINT void __nsan_dump_float(float) {}
ENTRY_POINT void __nsan_dump_double(double) {}
ENTRY_POINT void __nsan_dump_longdouble(long double) {}
