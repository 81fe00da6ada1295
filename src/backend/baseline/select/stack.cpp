// Makes and leaves the frame, gives variables their room, and keeps the stack from being overrun.
#include "backend/baseline/select/stack.h"

#include "backend/baseline/select/calls.h"

#include "llvm/CodeGen/StackProtector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tenon::backend::baseline {
namespace {

/// Where glibc keeps the stack protector's value, in the thread's segment.
constexpr int32_t guardInThread = 0x28;
constexpr int32_t pageSize = 4096;

/// Programs use `alloca(0)` to learn how far the stack has grown.
bool hasFixedPlace(const llvm::AllocaInst &variable) {
  return variable.isStaticAlloca() &&
         !llvm::cast<llvm::ConstantInt>(variable.getArraySize())->isZero();
}

bool probesStack(const Body &body) {
  return body.ir.hasFnAttribute("probe-stack");
}

/// A probe touches every page on the way, so that the stack cannot jump over the gap below it.
void lowerStackTo(Body &body, Reg target) {
  Assembler &code = body.code;
  if (!probesStack(body))
    return code.move(Reg::Rsp, target);
  const Label next = code.newLabel();
  code.place(next);
  code.arithmeticImmediate(Arithmetic::Or, 8, Operand::at(Reg::Rsp), 0);
  code.arithmeticImmediate(Arithmetic::Subtract, 8, Reg::Rsp, pageSize);
  code.arithmetic(Arithmetic::Compare, 8, Reg::Rsp, target);
  code.jumpIf(Condition::Above, next);
  code.move(Reg::Rsp, target);
  code.arithmeticImmediate(Arithmetic::Or, 8, Operand::at(Reg::Rsp), 0);
}

void loadGuard(Body &body) {
  body.code.emit(op::Plain::ThreadSegment);
  body.code.load(scratchRegister, Operand::absolute(guardInThread), 8);
}

/// A variable that wants more than the stack's alignment gets this much more room, and its address
/// is rounded at run time.
int32_t slackFor(Body &body, const llvm::AllocaInst &variable) {
  if (variable.getAlign() <= stackAlignment)
    return 0;
  if (variable.getAlign().value() >= Frame::limit)
    body.unit.refuse("a variable so aligned");
  return static_cast<int32_t>((variable.getAlign().value() - stackAlignment.value()) %
                              Frame::limit);
}

void roundAddress(Body &body, Reg reg, int32_t slack) {
  if (slack == 0)
    return;
  body.code.arithmeticImmediate(Arithmetic::Add, 8, reg, slack);
  body.code.arithmeticImmediate(Arithmetic::And, 8, reg,
                                -slack - static_cast<int32_t>(stackAlignment.value()));
}

void allocateVariable(Body &body, const llvm::AllocaInst &variable) {
  const std::optional<llvm::TypeSize> size = variable.getAllocationSize(body.unit.layout);
  if (!size || size->isScalable() || variable.isSwiftError() || variable.getAddressSpace() != 0)
    return body.refuse(variable, *variable.getAllocatedType());
  const int32_t slack = slackFor(body, variable);
  const int32_t offset = body.frame.allocate(llvm::SaturatingAdd<uint64_t>(*size, slack),
                                             std::min(variable.getAlign(), stackAlignment));
  if (slack == 0)
    return body.values.defineFrameAddress(variable, offset);
  // The address has a slot, which a debugger can read too.
  const int32_t slot = body.frame.allocate(8, llvm::Align(8));
  body.code.loadAddress(scratchRegister, Operand::inFrame(offset));
  roundAddress(body, scratchRegister, slack);
  body.code.store(Operand::inFrame(slot), scratchRegister, 8);
  body.values.defineInFrame(variable, slot);
}

} // namespace

FrameKind likelyFrameOf(const llvm::Function &function) {
  const auto needsStack = [](const llvm::Instruction &instruction) {
    const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
      return intrinsic->getIntrinsicID() == llvm::Intrinsic::stackrestore;
    return variable ? !hasFixedPlace(*variable) : llvm::isa<llvm::CallBase>(instruction);
  };
  return function.hasFnAttribute(llvm::Attribute::NoRedZone) ||
                 llvm::any_of(llvm::instructions(function), needsStack)
             ? FrameKind::Usual
             : FrameKind::InRedZone;
}

void enterFrame(Body &body) {
  if (!body.ir.doesNoCfCheck())
    body.markBranchTarget();
  body.compiled.frameSetUp = body.code.position();
  body.code.emit(op::Plain::PushRbp);
  // Debuggers know a prologue by this encoding.
  body.code.store(Reg::Rbp, Reg::Rsp, 8);
  if (body.frame.kind != FrameKind::InRedZone)
    body.frameSizeField = body.code.reserveStack();
}

void leaveFrame(Body &body) {
  if (auto &runs = body.compiled.runs; !runs.empty()) {
    body.locate(runs.back().location);
    runs.back().beginsEpilogue = true;
  }
  body.code.emit(body.frameSizeField ? op::Plain::Leave : op::Plain::PopRbp);
}

void completeFrame(Body &body) {
  Assembler &code = body.code;
  if (body.frame.isTooLarge())
    body.unit.refuse("so large a frame");
  for (const uint32_t field : body.argumentsSizeFields)
    code.patch(field, body.frame.argumentsSize());
  if (!body.compiled.runs.empty())
    body.locate(nullptr);
  if (body.guardFailure) {
    code.place(*body.guardFailure);
    callRuntime(body, "__stack_chk_fail");
    code.emit(op::Plain::Undefined);
  }
  if (!body.frameSizeField)
    return;
  const uint32_t sizeField = *body.frameSizeField;
  const auto alignment = static_cast<int32_t>(body.frame.argumentsAlignment().value());
  const bool realigns = body.frame.argumentsAlignment() > stackAlignment;
  if (realigns && !body.argumentsSizeFields.empty())
    body.unit.refuse("an overaligned argument in a function whose frame grows");
  if (!realigns && (body.frame.size() < pageSize || !probesStack(body)))
    return code.patch(sizeField, body.frame.size());
  // The prologue has no room for more, so it takes a detour.
  code.divertToHere(sizeField);
  code.loadAddress(scratchRegister, Operand::inFrame(-static_cast<int32_t>(body.frame.size())));
  code.arithmeticImmediate(Arithmetic::And, 8, scratchRegister, -alignment);
  lowerStackTo(body, scratchRegister);
  code.jump(code.labelAt(sizeField + 4));
}

void allocateVariables(Body &body) {
  using Risk = llvm::MachineFrameInfo::SSPLayoutKind;
  llvm::DenseMap<const llvm::AllocaInst *, Risk> risks;
  const auto allocateThose = [&](Risk risk) {
    for (const llvm::Instruction &instruction : body.ir.getEntryBlock())
      if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
          variable && hasFixedPlace(*variable) && risks.lookup(variable) == risk)
        allocateVariable(body, *variable);
  };
  if (body.ir.hasStackProtectorFnAttr() && llvm::SSPLayoutAnalysis::requiresStackProtector(
                                               const_cast<llvm::Function *>(&body.ir), &risks)) {
    body.guardSlot = body.frame.allocate(8, llvm::Align(8));
    loadGuard(body);
    body.code.store(Operand::inFrame(*body.guardSlot), scratchRegister, 8);
    llvm::for_each(std::array{Risk::SSPLK_LargeArray, Risk::SSPLK_SmallArray, Risk::SSPLK_AddrOf},
                   allocateThose);
  }
  allocateThose(Risk::SSPLK_None);
}

void selectAlloca(Body &body, const llvm::AllocaInst &variable) {
  if (hasFixedPlace(variable))
    return;
  Assembler &code = body.code;
  const llvm::TypeSize element = body.unit.layout.getTypeAllocSize(variable.getAllocatedType());
  if (element.isScalable() || variable.isUsedWithInAlloca() || variable.isSwiftError() ||
      Body::shape(*variable.getArraySize()).kind != Shape::Word)
    return body.refuse(variable, *variable.getAllocatedType());
  const Reg reg = body.values.takeExtended(*variable.getArraySize(), Extension::Zero);
  code.loadImmediate(scratchRegister, -element.getFixedValue());
  code.emit(op::imul, 8, reg, scratchRegister);
  code.loadAddress(reg, Operand::at(Reg::Rsp, -slackFor(body, variable)).indexedBy(reg, 1));
  code.arithmeticImmediate(Arithmetic::And, 8, reg, -static_cast<int32_t>(stackAlignment.value()));
  lowerStackTo(body, reg);
  body.argumentsSizeFields.push_back(code.loadStackAddress(reg));
  roundAddress(body, reg, slackFor(body, variable));
  body.values.define(variable, reg);
}

void checkStackGuard(Body &body) {
  if (!body.guardFailure)
    body.guardFailure = body.code.newLabel();
  loadGuard(body);
  // Subtracting leaves no copy of the value behind.
  body.code.arithmetic(Arithmetic::Subtract, 8, scratchRegister, Operand::inFrame(*body.guardSlot));
  body.code.jumpIf(Condition::NotEqual, *body.guardFailure);
}

} // namespace tenon::backend::baseline
