// Decides how a call of a builtin is compiled: folded, by a handler, or as a library call.
#include "lower/body/features/builtin/builtin.h"

#include "base/check.h"
#include "lower/body/features/builtin/aarch64/cpu.h"
#include "lower/body/features/builtin/aarch64/rows.h"
#include "lower/body/features/builtin/atomic/rows.h"
#include "lower/body/features/builtin/generic/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"
#include "lower/body/features/builtin/x86/rows.h"
#include "lower/debug/debug.h"
#include "lower/symbols/feature_checks.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

namespace tenon::lower {
namespace {

using AddBuiltins = void (*)(BuiltinTable &);

/// Each table is filled when a builtin is first looked up in it.
template <AddBuiltins... Families> const BuiltinTable &tableOf() {
  static const BuiltinTable table = [] {
    BuiltinTable filled;
    (Families(filled), ...);
    return filled;
  }();
  return table;
}

constexpr auto genericBuiltins =
    tableOf<addArithmeticBuiltins, addBitBuiltins, addExtremeBuiltins, addFloatingBuiltins,
            addHintBuiltins, addLanguageBuiltins, addLogFormatBuiltins, addMathBuiltins,
            addMemoryBuiltins, addObjectSizeBuiltins, addStackBuiltins, addVectorBuiltins,
            addSyncBuiltins, addInterlockedBuiltins>;

struct ArchitectureBuiltins {
  /// The builtins that only this architecture has.
  const BuiltinTable &(*own)();
  /// Its answers for builtins that Clang counts as generic, and that have no generic handler.
  const BuiltinTable &(*generic)();
  /// LLVM's name for its family of intrinsics.
  llvm::StringRef intrinsicPrefix;
};

ArchitectureBuiltins builtinsOf(abi::Architecture architecture) {
  switch (architecture) {
  case abi::Architecture::X86_64:
  case abi::Architecture::X86:
    // Some of Microsoft's intrinsics are generic in one width and belong to the target in another.
    return {tableOf<addX86Builtins, addInterlockedBuiltins>, tableOf<addX86CpuBuiltins>, "x86"};
  case abi::Architecture::AArch64:
    return {tableOf<addAArch64Builtins, addAArch64CpuBuiltins>, tableOf<addAArch64CpuBuiltins>,
            "aarch64"};
  }
  brokenRule("an architecture has its tables of builtins");
}

/// A target's builtin that LLVM has an intrinsic for, with the same arguments.
BuiltinHandler directIntrinsic(llvm::LLVMContext &context, llvm::StringRef target,
                               llvm::StringRef name) {
  const llvm::Intrinsic::ID id = llvm::Intrinsic::getIntrinsicForClangBuiltin(target, name);
  if (id == llvm::Intrinsic::not_intrinsic || llvm::Intrinsic::isOverloaded(id))
    return {};
  const auto isTile = [](const llvm::Type *type) { return type->isX86_AMXTy(); };
  if (llvm::any_of(llvm::Intrinsic::getType(context, id)->subtypes(), isTile))
    return {};
  return {emitAsIntrinsic, id};
}

BuiltinHandler findHandler(Body &body, unsigned id) {
  const std::string name = body.ast.BuiltinInfo.getName(id);
  const bool isTargetBuiltin = body.ast.BuiltinInfo.isTSBuiltin(id);
  const ArchitectureBuiltins architecture = builtinsOf(body.module.model.target().architecture);
  if (!isTargetBuiltin) {
    const BuiltinHandler *handler = genericBuiltins().find(name);
    if (!handler)
      handler = architecture.generic().find(name);
    return handler ? *handler : BuiltinHandler();
  }
  if (const auto *handler = architecture.own().find(name))
    return *handler;
  return directIntrinsic(body.module.context, architecture.intrinsicPrefix, name);
}

llvm::Constant *tryFoldBuiltin(const BuiltinCall &call) {
  // The evaluator would drop the side effects of the expected value.
  if (call.id == clang::Builtin::BI__builtin_expect ||
      call.id == clang::Builtin::BI__builtin_expect_with_probability)
    return nullptr;
  // It knows nothing of `counted_by` either.
  if (call.id == clang::Builtin::BI__builtin_dynamic_object_size)
    return nullptr;
  clang::Expr::EvalResult folded;
  if (!call.expr->isPRValue() || !call.expr->getType()->isArithmeticType() ||
      !call.expr->EvaluateAsRValue(folded, call.body.ast) || folded.HasSideEffects)
    return nullptr;
  if (folded.Val.isInt())
    return call.builder.getInt(folded.Val.getInt());
  if (folded.Val.isFloat())
    return llvm::ConstantFP::get(call.body.module.context, folded.Val.getFloat());
  return nullptr;
}

/// A library function that the program has renamed is no longer the one that we know.
bool isRenamed(const clang::CallExpr *call) {
  const clang::Decl *callee = call->getCalleeDecl();
  return callee && callee->hasAttr<clang::AsmLabelAttr>();
}

Operand fitToCall(const BuiltinCall &call, Operand operand) {
  if (call.expr->getType()->isVoidType())
    return {};
  llvm::Value *value = operand.scalar;
  if (value && value->getType()->isIntegerTy() && call.resultType()->isIntegerTy())
    return call.builder.CreateZExtOrTrunc(value, call.resultType());
  if (value && (value->getType()->isVectorTy() || call.resultType()->isVectorTy()))
    return call.builder.CreateBitCast(value, call.resultType());
  return operand;
}

} // namespace

std::optional<Operand> emitBuiltin(Body &body, unsigned id, const clang::CallExpr *expr,
                                   Slot result) {
  const clang::Builtin::Context &builtins = body.ast.BuiltinInfo;
  const bool isInLibrary = builtins.isLibFunction(id) || builtins.isPredefinedLibFunction(id);
  BuiltinCall call{body, body.builder, id, expr, result};

  if (!isInLibrary || builtins.isConstantEvaluated(id))
    if (llvm::Constant *folded = tryFoldBuiltin(call))
      return fitToCall(call, folded);
  if (isInLibrary && isRenamed(expr))
    return std::nullopt;
  if (!checkBuiltinFeatures(body, id, expr->getExprLoc()))
    return call.standIn();

  const BuiltinHandler handler = findHandler(body, id);
  call.detail = handler.detail;
  setLocation(body, expr->getExprLoc());
  if (handler.emit)
    if (const Lowered lowered = handler.emit(call))
      return fitToCall(call, *lowered);
  if (isInLibrary)
    return std::nullopt;
  return call.refuse();
}

} // namespace tenon::lower
