// Constants as the operands of instructions.
#pragma once

#include "backend/baseline/unit/unit.h"
#include "backend/baseline/x86/assembler.h"

#include "llvm/IR/Constants.h"

namespace tenon::backend::baseline {

/// The signed value of an integer or a null pointer, if an instruction can hold it.
inline std::optional<int32_t> immediateOf(const llvm::Value &value) {
  if (llvm::isa<llvm::ConstantPointerNull>(value))
    return 0;
  const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&value);
  if (!number || !number->getType()->isIntegerTy() || !number->getValue().isSignedIntN(32))
    return std::nullopt;
  return static_cast<int32_t>(number->getSExtValue());
}

/// What `pointer` points to, if an instruction can name that.
std::optional<Operand> directOperandFor(Unit &unit, const llvm::Constant &pointer);

/// This may change the flags and the scratch register.
void loadConstant(Unit &unit, Assembler &code, Reg reg, const llvm::Constant &value);

/// The entry of the GOT that has the symbol's address, for a call or a jump.
Operand gotEntryToCall(const Unit &unit, Symbol &symbol);

} // namespace tenon::backend::baseline
