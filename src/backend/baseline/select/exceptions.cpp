// The instructions by which a function takes an exception, and passes it on.
#include "backend/baseline/select/exceptions.h"

#include "backend/baseline/select/branches.h"
#include "backend/baseline/select/calls.h"
#include "backend/baseline/select/stack.h"

namespace tenon::backend::baseline {
namespace {

bool isExceptionAndSelector(const llvm::Type &type) {
  return type.isStructTy() && type.getStructNumElements() == 2 &&
         type.getStructElementType(0)->isPointerTy() &&
         type.getStructElementType(1)->isIntegerTy(32);
}

} // namespace

void selectInvoke(Body &body, const llvm::InvokeInst &invoke) {
  const llvm::LandingPadInst *pad = invoke.getUnwindDest()->getLandingPadInst();
  if (!pad || invoke.isInlineAsm() || invoke.getIntrinsicID() != llvm::Intrinsic::not_intrinsic)
    return body.unit.refuse("this kind of 'invoke'");
  fillPhis(body, *invoke.getParent(), *invoke.getUnwindDest());
  const auto [begin, end] = selectCall(body, invoke);
  body.compiled.guardedCalls.push_back({begin, end, pad, 0});
  fillPhis(body, *invoke.getParent(), *invoke.getNormalDest());
  jumpTo(body, *invoke.getNormalDest());
}

void selectLandingPad(Body &body, const llvm::LandingPadInst &pad) {
  if (!isExceptionAndSelector(*pad.getType()))
    return body.refuse(pad, *pad.getType());
  body.markBranchTarget();
  // The two are in `rax` and `rdx`, as a result would be.
  receiveResult(body, pad);
}

void selectResume(Body &body, const llvm::ResumeInst &resume) {
  const llvm::Value &exception = *resume.getValue();
  if (!isExceptionAndSelector(*exception.getType()))
    return body.refuse(resume, *exception.getType());
  if (body.guardSlot)
    checkStackGuard(body);
  body.code.load(argumentRegisters[0], body.values.memoryOf(exception), 8);
  callRuntime(body, "_Unwind_Resume");
  body.code.emit(op::Plain::Undefined);
}

} // namespace tenon::backend::baseline
