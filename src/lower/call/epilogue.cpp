// Collects a function's result and returns it.
#include "emit/core/callee.h"
#include "lower/call/attributes.h"
#include "lower/call/call.h"
#include "lower/call/frame.h"
#include "lower/call/returned_object.h"
#include "lower/expr/expr.h"
#include "lower/import/types.h"

namespace tenon::lower {
namespace {

/// Where one plain branch is the only way to the exit, the function returns in its place.
void foldExitIntoPredecessor(Body &body, llvm::BasicBlock *exit) {
  if (body.builder.GetInsertBlock() != exit || !exit->empty() || !exit->hasOneUse())
    return;
  auto *branch = llvm::dyn_cast<llvm::BranchInst>(exit->user_back());
  if (!branch || branch->isConditional())
    return;
  body.builder.SetInsertPoint(branch->getParent());
  body.builder.SetCurrentDebugLocation(branch->getDebugLoc());
  branch->eraseFromParent();
  exit->eraseFromParent();
}

/// The store that every path to here has made last, if it is the slot's only use.
llvm::StoreInst *soleStoreTo(Body &body, llvm::Value *slot) {
  auto *store = slot->hasOneUse() ? llvm::dyn_cast<llvm::StoreInst>(slot->user_back()) : nullptr;
  return store && store->getParent() == body.builder.GetInsertBlock() ? store : nullptr;
}

Operand takeResult(Body &body, const Frame &frame) {
  if (!frame.result || isAggregate(frame.prototype->result))
    return frame.result;
  auto *slot = llvm::cast<llvm::AllocaInst>(frame.result.pointer);
  llvm::StoreInst *store = frame.isResultShared ? nullptr : soleStoreTo(body, slot);
  if (!store)
    return frame.result.load(body.builder, slot->getAllocatedType());
  llvm::Value *value = store->getValueOperand();
  store->eraseFromParent();
  slot->eraseFromParent();
  return value;
}

} // namespace

Address resultAddress(Body &body) {
  Frame &frame = body.get<Frame>();
  if (!frame.result)
    frame.result = emit::receiveResultAddress(body, *frame.prototype->layout);
  if (!frame.result)
    frame.result = allocateObject(body, frame.prototype->result, "result");
  return frame.result;
}

Address shareResult(Body &body) {
  Frame &frame = body.get<Frame>();
  frame.isResultShared = true;
  if (frame.result || isAggregate(frame.prototype->result))
    return resultAddress(body);
  return frame.result = body.allocate(valueType(body.unit, frame.prototype->result), "result");
}

void setResult(Body &body, llvm::Value *value) {
  if (!value)
    return;
  Frame &frame = body.get<Frame>();
  if (!frame.result)
    frame.result = body.allocate(value->getType(), "result");
  frame.result.store(body.builder, value);
}

void jumpToReturn(Body &body) {
  body.scopes().jump(body.get<Frame>().exit);
}

void emitEpilogue(Body &body) {
  const Frame &frame = body.get<Frame>();
  if (body.functionDecl()->hasAttr<clang::NakedAttr>())
    body.endBlock();
  body.scopes().leave(frame.outermost);
  dropUnreadResultState(body);
  llvm::BasicBlock *exit = body.scopes().blockOf(frame.exit);
  const bool isJumpedTo = !exit->use_empty();
  body.scopes().placeIfUsed(frame.exit);
  if (isJumpedTo)
    foldExitIntoPredecessor(body, exit);
  if (body.isReachable())
    emit::emitReturn(body, *frame.prototype->layout, takeResult(body, frame));
  addInferredAttributes(body);
}

} // namespace tenon::lower
