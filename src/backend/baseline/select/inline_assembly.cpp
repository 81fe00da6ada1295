// The little inline assembly that needs no assembler: barriers, fences and breakpoints.
#include "backend/baseline/select/inline_assembly.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"

namespace tenon::backend::baseline {
namespace {

/// Those that have no operand and change no register.
std::optional<op::Plain> instructionNamed(llvm::StringRef name) {
  return llvm::StringSwitch<std::optional<op::Plain>>(name)
      .Case("int3", op::Plain::Breakpoint)
      .Case("lfence", op::Plain::Lfence)
      .Case("mfence", op::Plain::Mfence)
      .Case("nop", op::Plain::Nop)
      .Case("pause", op::Plain::Pause)
      .Case("sfence", op::Plain::Sfence)
      .Case("ud2", op::Plain::Undefined)
      .Default(std::nullopt);
}

/// Neither the flags nor anything from memory is kept across an instruction here.
bool isHarmlessConstraint(llvm::StringRef constraint) {
  static constexpr llvm::StringRef harmless[] = {"",           "~{memory}", "~{cc}",
                                                 "~{dirflag}", "~{fpsr}",   "~{flags}"};
  return llvm::is_contained(harmless, constraint);
}

} // namespace

void selectInlineAssembly(Body &body, const llvm::CallInst &call) {
  const auto &assembly = *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
  const llvm::StringRef text = assembly.getAsmString().trim(" \t\n");
  const std::optional<op::Plain> instruction = instructionNamed(text);
  if (!(instruction || text.empty()) ||
      !llvm::all_of(llvm::split(assembly.getConstraintString(), ','), isHarmlessConstraint))
    return body.unit.refuse("inline assembly");
  if (instruction)
    body.code.emit(*instruction);
}

} // namespace tenon::backend::baseline
