/* Asks the numerical sanitizer about a value. Without -fsanitize=numerical these only evaluate it.
 *
 *   tenon_numeric_check(x)  records a finding if x is inaccurate
 *   tenon_numeric_print(x)  prints x, its estimated exact value and its origin to standard error
 *   tenon_numeric_error(x)  yields the estimated exact value minus x
 *   tenon_numeric_reset(x)  yields x, to be taken as exact from here on
 *
 * With the pass plugin, define TENON_NUMERIC yourself. */
#pragma once

#if defined(__has_feature) && !defined(TENON_NUMERIC)
#if __has_feature(numerical_stability_sanitizer)
#define TENON_NUMERIC 1
#endif
#endif

#ifdef TENON_NUMERIC
#ifdef __cplusplus
extern "C" {
#endif
void tenon_numeric_check(double value);
void tenon_numeric_print(double value);
double tenon_numeric_error(double value);
double tenon_numeric_reset(double value);

/* The names that LLVM's NSan uses for checking and printing. */
void __nsan_check_float(float value);
void __nsan_check_double(double value);
void __nsan_check_longdouble(long double value);
void __nsan_dump_float(float value);
void __nsan_dump_double(double value);
void __nsan_dump_longdouble(long double value);
#ifdef __cplusplus
}
#endif
#else
#define tenon_numeric_check(value) ((void)(value))
#define tenon_numeric_print(value) ((void)(value))
#define tenon_numeric_error(value) ((void)(value), 0.0)
#define tenon_numeric_reset(value) ((double)(value))
#endif
