// Structured exception handling: __try, __except, __finally and __leave.
#include "lower/body/features/seh/structured.h"

#include "base/check.h"
#include "emit/microsoft/structured_exceptions.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/core/expr/conversions.h"
#include "lower/body/features/outline/outline.h"
#include "lower/body/features/seh/finally_jumps.h"
#include "lower/body/frame/locals.h"
#include "lower/body/recursion.h"
#include "lower/symbols/names.h"

#include "clang/AST/Mangle.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tenon::lower {
namespace {

using emit::microsoft::OutlinedBlock;

/// Where `__leave` goes.
struct GuardedBlock : emit::Scoped {
  emit::Label end;
};

/// What the builtins of structured handling give, where the builder stands. Each is null where its
/// builtin has no meaning.
struct StructuredHandling {
  llvm::Value *code = nullptr;
  llvm::Value *pointers = nullptr;
  llvm::Value *isAbnormal = nullptr;
};

std::string outlinedName(Body &parent, OutlinedBlock::Kind kind) {
  // A statement expression may put a `__try` in a variable's initialiser.
  if (!parent.functionDecl())
    return (parent.ir.getName() + ".seh").str();
  std::string name;
  llvm::raw_string_ostream out(name);
  if (kind == OutlinedBlock::Kind::Filter)
    manglerOf(parent.unit).mangleSEHFilterExpression(parent.decl, out);
  else
    manglerOf(parent.unit).mangleSEHFinallyBlock(parent.decl, out);
  return name;
}

/// A filter or a termination handler finds its parent's values in the parent's frame.
class FrameAccess final : public OuterAccess {
public:
  FrameAccess(Body &parent, OutlinedBlock::Kind kind) : parent_(parent), kind_(kind) {}

  OutlinedBlock &block() { return checked(block_, "a frame is used once it has been found"); }

  void enter(Body &inner) override { block_.emplace(inner, parent_, kind_); }

  llvm::Value *reachThis(Body &) override { return block().recover(parent_.thisPointer); }

  LocalPlace reachVariable(Body &, const clang::VarDecl *variable) override {
    const LocalPlace outer = placeOfLocal(parent_, variable);
    return {block().recover(outer.address), outer.forwarding};
  }

  llvm::Value *reachBound(Body &, const clang::Expr *bound) override {
    llvm::Value *outer = findArrayBound(parent_, bound);
    return outer ? block().recover(outer) : nullptr;
  }

private:
  Body &parent_;
  OutlinedBlock::Kind kind_;
  std::optional<OutlinedBlock> block_;
};

llvm::Function *outlineHandler(Body &parent, OutlinedBlock::Kind kind, const clang::Stmt *code,
                               llvm::function_ref<void(Body &, OutlinedBlock &)> emitCode) {
  const FrameRegion region{outlinedName(parent, kind), OutlinedBlock::typeOf(parent.module, kind),
                           code->getBeginLoc()};
  FrameAccess access(parent, kind);
  return outlineInFrame(parent, region, access,
                        [&](Body &inner) { emitCode(inner, access.block()); });
}

/// Null for a filter that is the constant EXCEPTION_EXECUTE_HANDLER, and has no code to save.
llvm::Function *outlineFilter(Body &parent, const clang::Expr *filter, Address savedCode) {
  if (clang::Expr::EvalResult constant;
      !savedCode && filter->EvaluateAsInt(constant, parent.ast) && constant.Val.getInt() == 1)
    return nullptr;
  if (const auto jumps = findJumpsOutOf(filter); !jumps.empty()) {
    parent.unit.error(jumps.front()->getBeginLoc(), "a jump cannot leave an exception filter");
    return nullptr;
  }
  return outlineHandler(
      parent, OutlinedBlock::Kind::Filter, filter, [&](Body &body, OutlinedBlock &block) {
        auto &handling = body.get<StructuredHandling>();
        handling.pointers = block.exceptionPointers();
        handling.code = block.exceptionCode();
        if (savedCode)
          body.builder.CreateStore(handling.code, block.recover(savedCode.pointer));
        const emit::ScopeDepth depth = body.scopes().depth();
        llvm::Value *verdict =
            convertScalar(body, emitScalar(body, filter), filter->getType(), body.ast.IntTy);
        body.scopes().leaveWithValues(depth);
        body.builder.CreateRet(verdict);
        body.endBlock();
      });
}

llvm::Function *outlineFinally(Body &parent, const clang::Stmt *code, const FinallyJumps &jumps) {
  return outlineHandler(parent, OutlinedBlock::Kind::Finally, code,
                        [&](Body &body, OutlinedBlock &block) {
                          auto &handling = body.get<StructuredHandling>();
                          handling.isAbnormal = block.isAbnormal();
                          if (llvm::Value *outerCode = parent.get<StructuredHandling>().code)
                            handling.code = block.recover(outerCode);
                          jumps.emitBlock(body, block);
                        });
}

/// As with MSVC, a jump out of the block also ends an unwinding that is under way. A funclet cannot
/// jump to its parent, so it raises an exception of its own, which is caught just outside.
void emitFinally(Body &body, const clang::Stmt *code, llvm::function_ref<void()> emitGuarded) {
  const FinallyJumps jumps(body, code);
  llvm::Function &handler = *outlineFinally(body, code, jumps);
  if (jumps.isEmpty()) {
    emit::microsoft::emitTryFinally(body, handler, emitGuarded);
    return;
  }
  llvm::Function *filter = outlineHandler(
      body, OutlinedBlock::Kind::Filter, code, [&](Body &inner, OutlinedBlock &block) {
        inner.builder.CreateRet(
            inner.builder.CreateZExt(jumps.hasJumped(inner, &block), inner.builder.getInt32Ty()));
        inner.endBlock();
      });
  const emit::microsoft::UnwindingStop stop(body);
  const auto afterHandler = [&](bool unwinding) {
    if (unwinding)
      stop.emitIf(jumps.hasJumped(body));
    else
      jumps.emitDispatch();
  };
  emit::microsoft::emitTryExcept(
      body, filter, emit::microsoft::allocateExceptionCode(body),
      [&] { emit::microsoft::emitTryFinally(body, handler, emitGuarded, afterHandler); },
      [&](llvm::Value *) { jumps.emitDispatch(); });
}

} // namespace

void emitSehTry(Body &body, const clang::SEHTryStmt *stmt) {
  const auto emitGuarded = [&] {
    Body::Binding<GuardedBlock> guarded(body, {{}, body.scopes().makeLabel("leave")});
    emitStmt(body, stmt->getTryBlock());
    body.scopes().placeIfUsed(guarded->end);
  };
  if (const clang::SEHFinallyStmt *finally = stmt->getFinallyHandler()) {
    emitFinally(body, finally->getBlock(), emitGuarded);
    return;
  }
  const clang::SEHExceptStmt *except = stmt->getExceptHandler();
  const Address savedCode = emit::microsoft::allocateExceptionCode(body);
  emit::microsoft::emitTryExcept(body, outlineFilter(body, except->getFilterExpr(), savedCode),
                                 savedCode, emitGuarded, [&](llvm::Value *code) {
                                   const llvm::SaveAndRestore current(
                                       body.get<StructuredHandling>().code, code);
                                   emitStmt(body, except->getBlock());
                                 });
}

void emitSehLeave(Body &body, const clang::SEHLeaveStmt *stmt) {
  if (!tryJumpOutOfFinally(body, stmt))
    body.scopes().jump(body.current<GuardedBlock>().end);
}

llvm::Value *emitSehBuiltin(Body &body, unsigned id, const clang::CallExpr *call) {
  const auto &handling = body.get<StructuredHandling>();
  const bool isPointers =
      id == clang::Builtin::BI__exception_info || id == clang::Builtin::BI_exception_info;
  const bool isCode =
      id == clang::Builtin::BI__exception_code || id == clang::Builtin::BI_exception_code;
  if (llvm::Value *value = isPointers ? handling.pointers
                           : isCode   ? handling.code
                                      : handling.isAbnormal)
    return value;
  body.unit.error(call->getExprLoc(), "this builtin is not available outside its own handler");
  return llvm::PoisonValue::get(isPointers ? llvm::cast<llvm::Type>(body.builder.getPtrTy())
                                           : body.builder.getInt32Ty());
}

} // namespace tenon::lower
