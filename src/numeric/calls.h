// Shadows across calls, and in the functions of the C library.
#pragma once

#include "numeric/frame.h"

namespace tenon::numeric {

/// Takes the shadows of the function's parameters, at the builder's place.
void receiveParameters(Frame &frame);
void passResult(Frame &frame, llvm::ReturnInst &exit);
/// Passes shadows to a callee that may be instrumented, and checks those that it does not take.
void instrumentCall(Frame &frame, llvm::CallBase &call);

/// A calling convention may carry a small struct as an integer. Returns the place of the shadow
/// of what such a parameter or result was loaded from, or null for any other integer.
llvm::Value *placeAcrossCall(Frame &frame, llvm::Value *integer);

/// Each of these returns false if the callee is not one that it knows.
bool instrumentMathCall(Frame &frame, llvm::CallBase &call);
bool instrumentLibraryCall(Frame &frame, llvm::CallBase &call);

/// The shadow of a library function's result, element by element if it is a vector.
Shadow modelElementwise(Frame &frame, llvm::Instruction &result, TenonMath function,
                        llvm::ArrayRef<Term> inputs);
void checkConversion(Frame &frame, llvm::Instruction &conversion, TenonUse use);

} // namespace tenon::numeric
