// Constants: Clang's evaluated values as LLVM constants.
#pragma once

#include "lower/context/body.h"

#include "clang/AST/ExprCXX.h"

namespace tenon::lower {

/// The initial image of `variable`, or null if it needs code. Its LLVM type may differ from the
/// variable's memory type.
llvm::Constant *tryConstantInitializer(Unit &unit, const clang::VarDecl *variable);
/// The image in memory of an object of `type` initialised by `init`, or null if it needs code.
llvm::Constant *tryConstantImage(Unit &unit, const clang::Expr *init, clang::QualType type);
llvm::Constant *tryConstantImage(Unit &unit, const clang::APValue &value, clang::QualType type);
/// The same for an automatic object, whose arithmetic is subject to the floating-point environment.
llvm::Constant *tryConstantLocalImage(Unit &unit, const clang::Expr *init, clang::QualType type);
/// A scalar or a reference in its value form, or null.
llvm::Constant *tryConstantScalar(Unit &unit, const clang::APValue &value, clang::QualType type);

/// Whether an object of `type` never changes once a constant has initialised it.
bool isImmutable(Unit &unit, clang::QualType type);

/// The image of a zero-initialised object.
llvm::Constant *zeroImage(Unit &unit, clang::QualType type);
/// Whether that image is all zero bytes.
bool isZeroInitializable(Unit &unit, clang::QualType type);

/// The characters of a literal, cut or padded to fill the array `type`.
llvm::Constant *stringImage(Unit &unit, const clang::StringLiteral *text, clang::QualType type);

/// A private, read-only copy of an image of `type`.
Address addressOfImage(Unit &unit, llvm::Constant *image, clang::QualType type);
Address addressOfImage(Unit &unit, llvm::Constant *image, llvm::Align alignment);

llvm::Constant *addressOfString(Unit &unit, const clang::StringLiteral *text);
/// A compound literal with static storage. Its initialiser must be constant.
llvm::Constant *addressOfCompoundLiteral(Unit &unit, const clang::CompoundLiteralExpr *literal);
/// A function, a variable with static storage, or an object that the compiler makes, such as a
/// GUID or a template parameter object. Null for anything else.
llvm::Constant *addressOfDecl(Unit &unit, const clang::ValueDecl *decl);

/// A temporary that lives as long as a variable with static or thread storage.
struct StaticTemporary {
  llvm::GlobalVariable *global = nullptr;
  bool needsDynamicInit = false;
};
StaticTemporary staticTemporaryOf(Unit &unit, const clang::MaterializeTemporaryExpr *temporary);

/// A private, NUL-terminated constant.
llvm::Constant *addressOfText(Unit &unit, llvm::StringRef text);

} // namespace tenon::lower
