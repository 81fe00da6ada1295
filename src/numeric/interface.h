// What instrumented code and the runtime agree on. This header is also C.
//
// Every floating-point value has a shadow: an error of its own type, such that value + error
// estimates the exact result, and an origin, which names the operation to blame for that error.
#pragma once

// NOLINTBEGIN(modernize-*,performance-enum-size,bugprone-macro-parentheses)
#include <stdint.h>

/// The shadow of the byte at `address` is at SHADOW_BASE + (address & SHADOW_MASK), in each of
/// three planes. Addresses that share a shadow only lose it, because a shadow is sealed to its
/// value.
///
/// AArch64 has the compact layout. Its kernels may give a process only 39 bits of addresses, and
/// qemu-user spends time and memory on every page that is mapped, whether or not it is touched.
#define TENON_SHADOW_BASE(isCompact)                                                               \
  (((isCompact) ? UINT64_C(0x2000000000) : UINT64_C(0x210000000000)) + TENON_PLANE_SKEW)
#define TENON_SHADOW_MASK(isCompact) ((isCompact) ? UINT64_C(0xffffffff) : UINT64_C(0x03ffffffffff))
#define TENON_PLANE_SIZE(isCompact) (TENON_SHADOW_MASK(isCompact) + 1 + TENON_PLANE_SKEW)

/// Caches tell addresses apart by their low bits first. Without a skew in those, a number and its
/// shadow would evict each other, and a store to one would stall a load of the other.
#define TENON_PLANE_SKEW 0x25400

/// A float has its error, its origin and its seal in one plane each. A wider type keeps its seal in
/// the spare bits of the origin's word. An error of zero makes a value exact, whatever the rest.
enum TenonPlane { TenonErrorPlane, TenonOriginPlane, TenonSealPlane, TenonPlaneCount };

/// An origin has a site in its low bits. A site that is blamed for its own rounding, or for a NaN
/// or an infinity, has the rounding bit above it. One that grew a relative error has instead a gain
/// at the top: the base-2 logarithm of the factor, less the least gain. Site 0 stands for a NaN or
/// an infinity that instrumented code did not make.
enum {
  TenonSiteBits = 20,
  TenonRoundingBit = 1 << TenonSiteBits,
  TenonGainShift = TenonSiteBits + 1,
  TenonLeastGain = 3,
};

/// The bits of a double's word in the origin plane that are zero once its seal is taken off.
#define TENON_SEAL_BITS UINT64_C(0x800000007fffffff)

/// The strings are offsets into the text that follows a module's sites.
struct TenonSite {
  uint32_t file;
  uint32_t function;
  uint32_t operation;
  uint32_t line;
  uint32_t column;
};

/// A value and its shadow, as the runtime takes them.
struct TenonTerm {
  double value;
  double error;
  uint32_t origin;
  /// The bits of the type's significand, and what the value has beyond a double. A model of a float
  /// or a double function gets neither.
  uint32_t precision;
  double rest;
};
enum { TenonMostTerms = 6 };

/// How a value has an effect. A branch has three terms: both sides, and their exact difference.
enum TenonUse {
  TenonLeaves,
  TenonRequested,
  TenonDumped,
  TenonOrdered,
  /// An ordering in a function that computes nothing, such as a maximum or a sort's predicate.
  TenonRanked,
  TenonEquated,
  TenonTruncated,
  TenonRounded,
};

/// Each thread has an area whose shadow carries arguments and results across calls. It is the
/// thread's control block, which every library finds without a symbol, and is never itself touched:
/// the words that belong in it lie in a plane after the others.
enum {
  TenonTransferPlane = TenonPlaneCount,
  TenonArgumentBytes = 1024,
  TenonResultOffset = TenonArgumentBytes,
  TenonResultBytes = 128,
  TenonVariadicOffset = TenonResultOffset + TenonResultBytes,
  TenonMostVariadic = 32,
  TenonSourceOffset = TenonVariadicOffset + 8 * (TenonMostVariadic + 1),
  TenonMostSources = 32,
  TenonTransferBytes = TenonSourceOffset + 8 * (TenonMostSources + 1),
};

/// The library functions that the runtime models: name, real inputs, real outputs.
// clang-format off
#define TENON_MATH_FUNCTIONS(X)                                                                    \
  X(exp, 1, 1) X(exp2, 1, 1) X(exp10, 1, 1) X(expm1, 1, 1) X(log, 1, 1) X(log2, 1, 1)              \
  X(log10, 1, 1) X(log1p, 1, 1) X(pow, 2, 1) X(cbrt, 1, 1) X(hypot, 2, 1)                          \
  X(sin, 1, 1) X(cos, 1, 1) X(tan, 1, 1) X(sincos, 1, 2)                                           \
  X(asin, 1, 1) X(acos, 1, 1) X(atan, 1, 1) X(atan2, 2, 1)                                         \
  X(sinh, 1, 1) X(cosh, 1, 1) X(tanh, 1, 1) X(asinh, 1, 1) X(acosh, 1, 1) X(atanh, 1, 1)           \
  X(floor, 1, 1) X(ceil, 1, 1) X(trunc, 1, 1) X(round, 1, 1) X(rint, 1, 1) X(modf, 1, 2)           \
  X(fmod, 2, 1) X(remainder, 2, 1) X(fdim, 2, 1) X(ldexp, 2, 1) X(frexp, 1, 1) X(logb, 1, 1)       \
  X(nextafter, 2, 1) X(erf, 1, 1) X(erfc, 1, 1) X(tgamma, 1, 1) X(lgamma, 1, 1)                    \
  X(j0, 1, 1) X(j1, 1, 1) X(jn, 2, 1) X(y0, 1, 1) X(y1, 1, 1) X(yn, 2, 1)                          \
  X(cmul, 4, 2) X(cdiv, 4, 2) X(cabs, 2, 1) X(carg, 2, 1) X(cproj, 2, 2) X(csqrt, 2, 2)            \
  X(cexp, 2, 2) X(clog, 2, 2) X(cpow, 4, 2) X(csin, 2, 2) X(ccos, 2, 2) X(ctan, 2, 2)              \
  X(csinh, 2, 2) X(ccosh, 2, 2) X(ctanh, 2, 2) X(casin, 2, 2) X(cacos, 2, 2) X(catan, 2, 2)        \
  X(casinh, 2, 2) X(cacosh, 2, 2) X(catanh, 2, 2)
// clang-format on

enum TenonMath {
#define TENON_ENUMERATOR(name, inputs, outputs) TenonMath_##name,
  TENON_MATH_FUNCTIONS(TENON_ENUMERATOR)
#undef TENON_ENUMERATOR
};
// NOLINTEND(modernize-*,performance-enum-size,bugprone-macro-parentheses)
