// The callee's side of a call: its parameters and its result.
#include "backend/baseline/select/parameters.h"

#include "backend/baseline/select/convention.h"
#include "backend/baseline/select/memory.h"
#include "backend/baseline/select/stack.h"

namespace tenon::backend::baseline {
namespace {

Operand placeOnEntry(const Piece &piece) {
  return Operand::inFrame(firstStackArgument + piece.stackOffset);
}

void receiveParameter(Body &body, ArgumentPlanner &planner, const llvm::Argument &parameter) {
  const Shape shape = Body::shape(parameter);
  if (shape.kind >= Shape::Empty)
    return body.unit.refuse("a parameter of type", *parameter.getType());
  if (parameter.hasByValAttr())
    return body.values.defineFrameAddress(
        parameter, firstStackArgument + planner.placeCopy(*parameter.getParamByValType(),
                                                          parameter.getParamAlign()));
  const Pieces pieces = planner.place(*parameter.getType());
  if (shape.kind != Shape::Aggregate && pieces.front().reg == Reg::None)
    return body.values.defineInFrame(parameter, placeOnEntry(pieces.front()).displacement);
  if (parameter.hasStructRetAttr()) {
    body.resultAddressSlot = body.frame.allocate(8, llvm::Align(8));
    body.code.store(Operand::inFrame(*body.resultAddressSlot), pieces.front().reg, 8);
  }
  if (shape.isInRegister())
    return body.values.define(parameter, pieces.front().reg);
  const Operand place = body.values.defineInMemory(parameter);
  for (const Piece &piece : pieces) {
    const Operand leaf = place.plus(piece.leaf.offset);
    if (piece.reg != Reg::None) {
      storeLeaf(body, leaf, piece.reg, piece.leaf.shape);
    } else if (piece.leaf.shape.kind == Shape::Word) {
      body.code.load(scratchRegister, placeOnEntry(piece), 8);
      storeLeaf(body, leaf, scratchRegister, piece.leaf.shape);
    } else {
      copyBytes(body, leaf, placeOnEntry(piece), piece.leaf.shape.bits / 8);
    }
  }
}

/// The psABI's register save area. The caller says in `al` whether any SSE register is in use.
void saveVariadicRegisters(Body &body, const ArgumentPlanner &named) {
  const int32_t area =
      body.frame.allocate(savedGeneralSize + 16 * sseArgumentCount, stackAlignment);
  const int32_t count = body.frame.allocate(1, llvm::Align(1));
  body.code.store(Operand::inFrame(count), Reg::Rax, 1);
  for (const auto &[reg, offset] : named.unnamedRegisters(Bank::General))
    body.code.store(Operand::inFrame(area + offset), reg, 8);
  const Label saved = body.code.newLabel();
  body.code.test(1, Reg::Rax);
  body.code.jumpIf(Condition::Equal, saved);
  for (const auto &[reg, offset] : named.unnamedRegisters(Bank::Sse))
    body.code.store(Operand::inFrame(area + offset), reg, 16);
  body.code.place(saved);
  body.variadic = {area, count, 8 * static_cast<int32_t>(named.generalCount),
                   savedGeneralSize + 16 * static_cast<int32_t>(named.sseCount),
                   firstStackArgument + static_cast<int32_t>(named.stackSize)};
}

void passResult(Body &body, const llvm::Value &value) {
  const Shape shape = Body::shape(value);
  const Extension extension = extensionIn(body.ir.getAttributes().getRetAttrs());
  if (shape.kind == Shape::Sse)
    return body.values.loadInto(Reg::Xmm0, value);
  if (shape.kind == Shape::Word) {
    body.values.loadInto(Reg::Rax, value);
    return body.values.extend(Reg::Rax, Reg::Rax, value, extension);
  }
  const Operand source = body.values.memoryOf(value);
  // The first of the x87's results is to be on top.
  const Pieces pieces = placeResult(body.unit, *value.getType());
  for (const auto &[leaf, reg, unused] : llvm::reverse(pieces)) {
    if (reg == Reg::None)
      body.code.emit(op::fld80, source.plus(leaf.offset));
    else if (leaf.shape.kind == Shape::Sse)
      body.code.load(reg, source.plus(leaf.offset), leaf.shape.size());
    else
      body.code.extend(reg, source.plus(leaf.offset), leaf.shape.bits, extension);
  }
}

} // namespace

void receiveParameters(Body &body) {
  vetConvention(body.unit, body.ir.getCallingConv());
  ArgumentPlanner planner(body.unit);
  for (const llvm::Argument &parameter : body.ir.args())
    receiveParameter(body, planner, parameter);
  if (body.ir.isVarArg())
    saveVariadicRegisters(body, planner);
}

void selectReturn(Body &body, const llvm::ReturnInst &exit) {
  if (body.guardSlot)
    checkStackGuard(body);
  if (const llvm::Value *value = exit.getReturnValue())
    passResult(body, *value);
  else if (body.resultAddressSlot)
    body.code.load(Reg::Rax, Operand::inFrame(*body.resultAddressSlot), 8);
  leaveFrame(body);
  body.compiled.exits.emplace_back(body.code.position(), body.code.position() + 1);
  body.code.emit(op::Plain::Return);
}

void selectVariadicStart(Body &body, const llvm::CallBase &start) {
  if (!body.variadic)
    return body.unit.refuse("'va_start' in a function that is not variadic");
  const Operand list = body.values.pointee(*start.getArgOperand(0));
  body.code.storeImmediate(list, body.variadic->generalOffset, 4);
  body.code.storeImmediate(list.plus(4), body.variadic->sseOffset, 4);
  for (const auto &[field, target] :
       {std::pair{8, body.variadic->nextOnStack}, std::pair{16, body.variadic->savedRegisters}}) {
    body.code.loadAddress(scratchRegister, Operand::inFrame(target));
    body.code.store(list.plus(field), scratchRegister, 8);
  }
}

} // namespace tenon::backend::baseline
