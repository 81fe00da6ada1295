// Constants as the operands of instructions.
#include "backend/baseline/frame/constant_operands.h"

#include "backend/baseline/frame/shapes.h"
#include "backend/baseline/unit/constants.h"

namespace tenon::backend::baseline {
namespace {

/// The small code model keeps every symbol 16 MiB inside what a displacement reaches.
bool isNearOffset(uint64_t offset) {
  return llvm::isInt<25>(static_cast<int64_t>(offset));
}

Symbol *directSymbolOfBase(Unit &unit, const llvm::Constant &base) {
  const auto *global = llvm::dyn_cast<llvm::GlobalValue>(&base);
  return global ? unit.directSymbolOf(*global) : &symbolOfBase(unit, base);
}

void addScratch(Assembler &code, Reg reg, uint64_t number) {
  code.loadImmediate(scratchRegister, number);
  code.arithmetic(Arithmetic::Add, 8, reg, scratchRegister);
}

void loadLinkTimeValue(Unit &unit, Assembler &code, Reg reg, const LinkTimeValue &value) {
  if (!value.base)
    return code.loadImmediate(reg, value.offset);
  // For a library's function, only such a reference makes every linker keep its addresses equal.
  if (const auto *global = llvm::dyn_cast<llvm::GlobalValue>(value.base);
      global && global->isDSOLocal() && !unit.settings.isPositionIndependent)
    return code.loadAbsoluteAddress(reg, unit.symbolOf(*global),
                                    static_cast<int64_t>(value.offset));
  const auto near = static_cast<int32_t>(isNearOffset(value.offset) ? value.offset : 0);
  if (Symbol *symbol = directSymbolOfBase(unit, *value.base)) {
    code.loadAddress(reg, Operand::of(*symbol).plus(near));
  } else {
    const uint32_t relocation =
        unit.settings.relaxesRelocations ? elf::R_X86_64_REX_GOTPCRELX : elf::R_X86_64_GOTPCREL;
    code.load(reg, Operand::of(symbolOfBase(unit, *value.base), relocation), 8);
    code.loadAddress(reg, Operand::at(reg, near));
  }
  if (isNearOffset(value.offset))
    return;
  if (reg == scratchRegister)
    unit.refuse("a constant expression that needs more registers");
  addScratch(code, reg, value.offset);
}

void computeExpression(Unit &unit, Assembler &code, Reg reg, const llvm::ConstantExpr &whole) {
  const llvm::Constant &first = *whole.getOperand(0);
  const Shape source = shapeOf(*first.getType());
  if (source.kind != Shape::Word)
    return unit.refuse("a constant expression on", *first.getType());
  loadConstant(unit, code, reg, first);
  if (whole.isCast())
    return code.extend(reg, reg, source.bits, Extension::Zero);
  if (!llvm::Instruction::isBinaryOp(whole.getOpcode()) || reg == scratchRegister)
    return unit.refuse(llvm::Twine("the constant expression '") + whole.getOpcodeName() + "'");
  loadConstant(unit, code, scratchRegister, *whole.getOperand(1));
  if (whole.getOpcode() == llvm::Instruction::Add)
    code.arithmetic(Arithmetic::Add, 8, reg, scratchRegister);
  else if (whole.getOpcode() == llvm::Instruction::Sub)
    code.arithmetic(Arithmetic::Subtract, 8, reg, scratchRegister);
  else if (whole.getOpcode() == llvm::Instruction::Xor)
    code.arithmetic(Arithmetic::Xor, 8, reg, scratchRegister);
  else
    unit.refuse(llvm::Twine("the constant expression '") + whole.getOpcodeName() + "'");
}

} // namespace

std::optional<Operand> directOperandFor(Unit &unit, const llvm::Constant &pointer) {
  const std::optional<LinkTimeValue> value = evaluate(unit, pointer);
  Symbol *symbol = value && value->base && isNearOffset(value->offset)
                       ? directSymbolOfBase(unit, *value->base)
                       : nullptr;
  if (!symbol)
    return std::nullopt;
  return Operand::of(*symbol).plus(static_cast<int32_t>(value->offset));
}

void loadConstant(Unit &unit, Assembler &code, Reg reg, const llvm::Constant &value) {
  if (bankOf(reg) == Bank::Sse) {
    if (value.isNullValue())
      code.sse(op::xorps, reg, reg);
    else
      code.load(reg, Operand::of(pooled(unit, value)), shapeOf(*value.getType()).size());
  } else if (const std::optional<LinkTimeValue> known = evaluate(unit, value)) {
    loadLinkTimeValue(unit, code, reg, *known);
  } else if (const auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(&value)) {
    computeExpression(unit, code, reg, *expression);
  } else {
    unit.refuse("the constant '" + value.getName() + "' of type", *value.getType());
  }
}

Operand gotEntryToCall(const Unit &unit, Symbol &symbol) {
  return Operand::of(symbol, unit.settings.relaxesRelocations ? elf::R_X86_64_GOTPCRELX
                                                              : elf::R_X86_64_GOTPCREL);
}

} // namespace tenon::backend::baseline
