// Constants: Clang's evaluated values as LLVM constants.
#pragma once

#include "lower/unit.h"

namespace tenon::lower {

/// The initial image of `variable`, or null if it needs code. Its LLVM type may differ from the
/// variable's memory type.
llvm::Constant *tryConstantInitializer(Unit &unit, const clang::VarDecl *variable);
/// The image in memory of an object of `type` initialised by `init`, or null if it needs code.
llvm::Constant *tryConstantImage(Unit &unit, const clang::Expr *init, clang::QualType type);
llvm::Constant *tryConstantImage(Unit &unit, const clang::APValue &value, clang::QualType type);
/// A scalar or a reference in its value form, or null.
llvm::Constant *tryConstantScalar(Unit &unit, const clang::APValue &value, clang::QualType type);

/// The image of a zero-initialised object.
llvm::Constant *zeroImage(Unit &unit, clang::QualType type);
/// Whether that image is all zero bytes.
bool isZeroInitializable(Unit &unit, clang::QualType type);

} // namespace tenon::lower
