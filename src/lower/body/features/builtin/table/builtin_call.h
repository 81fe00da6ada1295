// One call of a builtin, as its handler sees it.
#pragma once

#include "abi/model/model.h"
#include "lower/body/recursion.h"
#include "lower/debug/debug.h"

#include <optional>

namespace tenon::lower {

/// What a handler yields: nothing, if it emitted nothing and the library function is to be called.
/// The dispatcher drops the value of a void builtin, zero-extends or truncates an integer to the
/// call's type, and reinterprets a vector as that type.
using Lowered = std::optional<Operand>;

struct BuiltinCall {
  const clang::Expr *argument(unsigned index) const { return expr->getArg(index); }
  clang::QualType typeOf(unsigned index) const { return argument(index)->getType(); }
  unsigned argumentCount() const { return expr->getNumArgs(); }
  /// Whether the argument is a signed integer, or a vector of them.
  bool isSigned(unsigned index) const { return typeOf(index)->hasSignedIntegerRepresentation(); }

  /// Evaluates an argument. A reference parameter gives a pointer.
  llvm::Value *value(unsigned index) const;
  /// Evaluates every argument in order, folding those that the builtin requires to be constant.
  llvm::SmallVector<llvm::Value *, 4> values() const;
  /// Evaluates a pointer argument.
  Address address(unsigned index) const { return pointee(index).address; }
  LValue pointee(unsigned index) const {
    return onSameLine(body, [&] { return emitPointee(body, argument(index)); });
  }
  /// An argument that Sema has checked to be an integer constant.
  uint64_t constant(unsigned index) const;
  /// The argument's value, if it is an integer constant without side effects.
  std::optional<uint64_t> tryConstant(unsigned index) const;
  /// An argument that Sema has checked to be a string literal.
  llvm::StringRef text(unsigned index) const;

  const abi::Target &target() const { return body.module.model.target(); }
  llvm::Type *resultType() const;
  /// Reports that this builtin cannot be compiled, and returns a stand-in result.
  Operand refuse() const;
  Operand standIn() const;

  Body &body;
  llvm::IRBuilder<> &builder;
  unsigned id;
  const clang::CallExpr *expr;
  Slot result;
  /// What the table row says to its handler: an intrinsic, an operation or a flag.
  unsigned detail = 0;
};

/// The members of an intrinsic's two-part result, or the parts of a complex number.
std::pair<llvm::Value *, llvm::Value *> splitPair(llvm::IRBuilderBase &builder, llvm::Value *pair);
/// Runs assembly that has effects of its own, and does not throw.
llvm::Value *callAssembly(const BuiltinCall &call, llvm::Type *result, llvm::StringRef text,
                          llvm::StringRef constraints, llvm::ArrayRef<llvm::Value *> inputs);
/// Says that a load or a store should bypass the caches.
void markNontemporal(llvm::IRBuilderBase &builder, llvm::Instruction &access);

} // namespace tenon::lower
