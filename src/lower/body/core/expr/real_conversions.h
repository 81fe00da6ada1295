// Conversions to and from floating-point types, in forms that every target's back end can compile.
#pragma once

#include "lower/context/body.h"

namespace tenon::lower {

/// `value` is a real or an integer, or a vector of them. `isSigned` speaks of the integer.
llvm::Value *convertToReal(Body &body, llvm::Value *value, llvm::Type *to, bool isSigned);
llvm::Value *convertToInteger(Body &body, llvm::Value *real, llvm::Type *to, bool isSigned);

/// Whether the x87 computes `type` with extra bits, which ISO C removes at each assignment and
/// cast. GNU C and C++ leave it to the back end when they go.
bool isRoundedFromX87(const Body &body, const llvm::Type *type);

/// Defines the function with which LLVM's code for x86 Linux moves and rounds a __bf16, if the
/// unit has any. Debian's libgcc lacks it.
void defineBFloatSupport(Unit &unit);

} // namespace tenon::lower
