// The operands of an assembly statement, as arguments and results of an LLVM call.
#pragma once

#include "lower/context/lvalue.h"

#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {

/// Evaluates the operands. LLVM wants the constraints in this order: outputs, inputs, and then the
/// input halves of read-write operands, which is also how Clang numbers them in the text.
class AsmOperands {
public:
  AsmOperands(Body &body, const clang::AsmStmt *stmt);

  struct Argument {
    llvm::Value *value;
    /// The type of the memory that `value` points to, for an operand that is passed by address.
    llvm::Type *pointee = nullptr;
  };

  llvm::ArrayRef<std::string> constraints() const { return constraints_; }
  llvm::ArrayRef<Argument> arguments() const { return arguments_; }
  llvm::Type *resultType() const;
  /// The text of the statement, with the operands numbered as they are here.
  std::string text() const;
  /// What the operands alone let the statement do to memory.
  llvm::ModRefInfo memoryAccess() const { return memoryAccess_; }

  /// Assigns the register outputs in the result of `call` to their lvalues.
  void storeOutputs(llvm::Value *call) const;

private:
  using Constraint = clang::TargetInfo::ConstraintInfo;

  struct Output {
    LValue target;
    std::string constraint;
    /// The register's type, or null for an output in memory.
    llvm::Type *type = nullptr;
  };

  void parseConstraints();
  std::string translate(llvm::StringRef text, const Constraint &info, const clang::Expr *operand);
  llvm::Type *registerType(clang::QualType type) const;
  llvm::Type *outputRegisterType(unsigned index) const;

  void addOutput(unsigned index);
  void addInput(unsigned index);
  void addReadHalf(unsigned index);
  void addFunctionOffsets();
  void addRead(const LValue &source, const Constraint &info, std::string constraint,
               llvm::Type *tiedType);
  void addValue(llvm::Value *value, std::string constraint, llvm::Type *tiedType);
  void addAddress(const LValue &object, std::string constraint, llvm::ModRefInfo access);

  Body &body_;
  const clang::AsmStmt *stmt_;
  const clang::TargetInfo &target_;
  llvm::SmallVector<Constraint, 4> outputInfos_;
  llvm::SmallVector<Constraint, 4> inputInfos_;
  llvm::Type *implicitResult_;
  std::string written_;
  llvm::SmallVector<Output, 4> outputs_;
  llvm::SmallVector<std::string, 8> constraints_;
  llvm::SmallVector<Argument, 8> arguments_;
  llvm::ModRefInfo memoryAccess_ = llvm::ModRefInfo::NoModRef;
};

} // namespace tenon::lower
