// What the C++ ABI adds to calls of methods, constructors and destructors.
#pragma once

#include "abi/callconv/structors.h"
#include "lower/expr/lvalue.h"

#include "clang/AST/ExprCXX.h"

namespace tenon::lower {

/// How the signature of a method or a structor variant differs from the one that is declared.
struct MethodSignature {
  /// The VTT, the most-derived flag or the deleting destructor's flags. Null if there is none.
  clang::QualType hiddenParameter;
  /// Whether it follows the declared parameters. Otherwise it follows `this`.
  bool hiddenParameterIsLast = false;
  /// False for an inheriting constructor that leaves its virtual base to the most derived class.
  bool hasDeclaredParameters = true;
  using Result = abi::StructorAdditions::Result;
  Result result = Result::Declared;
  /// Whether `this` arrives pointing at the method's own class, and so may be called aligned and
  /// dereferenceable. It may not in a Microsoft virtual method.
  bool thisIsOwnClass = true;
};
/// `method` is any non-static member function with an implicit object parameter.
MethodSignature methodSignature(Unit &unit, clang::GlobalDecl method);

/// Called by the prologue of such a function, once it is ready to return and before it binds the
/// declared parameters. Sets `body.thisPointer`, and any result that the ABI adds, by `setResult`.
void bindThis(Body &body, llvm::Value *incomingThis);

/// What to call for `object.method(...)`, where `object` is of the method's class. Call it after
/// the arguments are evaluated. Destructors go through `emitExplicitDestructorCall` instead.
emit::BoundMethod resolveMethod(Body &body, const clang::CXXMethodDecl *method, Address object,
                                bool isVirtualCall);
/// The final overrider, where the expression `object` fixes it and it can be called with the same
/// address and result as `method`. Otherwise null. `object` is a pointer or a glvalue.
const clang::CXXMethodDecl *devirtualize(Unit &unit, const clang::CXXMethodDecl *method,
                                         const clang::Expr *object);

/// `object.~T()`. It dispatches if the destructor is virtual, unless the name `isQualified`.
void emitExplicitDestructorCall(Body &body, const clang::CXXDestructorDecl *destructor,
                                Address object, bool isQualified);
/// Whether `expr` is carried out by a deleting destructor, found through the object's table.
/// That includes Microsoft's `delete[]`, except that the caller must free an array of no elements.
bool deletesVirtually(Unit &unit, const clang::CXXDeleteExpr *expr);
/// Destroys and frees `object`, which is not null, for such an expression.
void emitVirtualDelete(Body &body, const clang::CXXDeleteExpr *expr, Address object);

/// Runs the constructor of `expr` on elements `from` up to `count` of the array at `first`, zeroing
/// where asked. For one object, or an array of fixed size, there is `emitConstruct`.
void emitConstructElements(Body &body, const clang::CXXConstructExpr *expr, Address first,
                           llvm::Value *from, llvm::Value *count);

/// The variant that destroys a complete object. It takes just the object's address, so it suits
/// `__cxa_throw`, `__cxa_atexit` and Microsoft's ThrowInfo.
clang::GlobalDecl completeDestructor(Unit &unit, const clang::CXXRecordDecl *record);
llvm::Constant *addressOfCompleteDestructor(Unit &unit, const clang::CXXRecordDecl *record);
/// Microsoft's copy constructor closure, `void (T *this, T *source[, int isMostDerived])`, for a
/// constructor that has default arguments or another calling convention.
llvm::Constant *addressOfCopyingClosure(Unit &unit, const clang::CXXConstructorDecl *constructor);
/// What a closure does: builds a complete object from `source`, which may be null, and the
/// constructor's default arguments.
void emitCallWithDefaults(Body &body, const clang::CXXConstructorDecl *constructor,
                          llvm::Value *object, llvm::Value *source);

} // namespace tenon::lower
