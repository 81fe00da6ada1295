// The functions of the C library, in wide arithmetic.
#pragma once

#include "numeric/interface.h"
#include "wide.h"

#include <stdbool.h>

#pragma GCC visibility push(hidden)

/// Each returns false for a function that it does not have.
bool evaluateReal(enum TenonMath function, const Wide *inputs, Wide *outputs);
bool evaluateComplex(enum TenonMath function, const Wide *inputs, Wide *outputs);
/// The functions that we take from the library, in the widest type that it has.
long double evaluateInLibrary(enum TenonMath function, long double x, long double y);

#pragma GCC visibility pop
