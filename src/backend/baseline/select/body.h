// One function, while its instructions are being chosen.
#pragma once

#include "backend/baseline/frame/constant_operands.h"
#include "backend/baseline/frame/values.h"
#include "backend/baseline/unit/compiled_function.h"
#include "backend/baseline/unit/vetting.h"

#include "llvm/IR/Instructions.h"

namespace tenon::backend::baseline {

/// How far the parameters of a variadic function reach, for `va_start`.
struct VariadicState {
  int32_t savedRegisters;
  /// Where `al` is kept, for a tail call that passes the arguments on.
  int32_t savedCount;
  int32_t generalOffset;
  int32_t sseOffset;
  int32_t nextOnStack;
};

struct Body {
  Body(Unit &unit, Vetter &vetter, CompiledFunction &compiled, FrameKind kind)
      : unit(unit), vetter(vetter), compiled(compiled), ir(compiled.ir),
        features(vetter.featuresOf(ir)), code(compiled.section, ir.getMaxBlockNumber()),
        frame(kind), values(unit, code, frame) {}

  Unit &unit;
  Vetter &vetter;
  CompiledFunction &compiled;
  const llvm::Function &ir;
  const Features features;
  Assembler code;
  Frame frame;
  Values values;

  /// The block whose code will follow that of the present one.
  const llvm::BasicBlock *nextBlock = nullptr;
  struct PhiState {
    /// Where the block's predecessors leave its value.
    int32_t slot;
    /// The operand that was last stored. Blocks mostly come in the order of the operands.
    unsigned latest;
  };
  llvm::SmallDenseMap<const llvm::PHINode *, PhiState, 4> phis;
  /// Where the address of a result in memory is kept, since it must be returned.
  std::optional<int32_t> resultAddressSlot;
  std::optional<VariadicState> variadic;
  std::optional<int32_t> guardSlot;
  std::optional<Label> guardFailure;
  /// The field of the prologue that is to hold the size of the frame, if it has one.
  std::optional<uint32_t> frameSizeField;
  /// The fields of instructions that are to hold the size of the room for arguments.
  llvm::SmallVector<uint32_t, 2> argumentsSizeFields;

  struct JumpTable {
    Symbol *symbol;
    llvm::SmallVector<Label, 0> targets;
  };
  llvm::SmallVector<JumpTable, 0> jumpTables;

  static Label labelOf(const llvm::BasicBlock &block) { return Label{block.getNumber()}; }
  static Shape shape(const llvm::Value &value) { return shapeOf(*value.getType()); }

  /// The code from here on comes from `location`.
  void locate(const llvm::DILocation *location, const llvm::BasicBlock *block = nullptr) {
    auto &runs = compiled.runs;
    if (runs.empty() || runs.back().offset != code.position())
      return runs.push_back({code.position(), /*beginsEpilogue=*/false, location, block});
    runs.back().location = location;
    if (block)
      runs.back().block = block;
  }
  void locate(const llvm::Instruction &instruction) {
    const llvm::DILocation *location = instruction.getDebugLoc().get();
    if (location && (compiled.runs.empty() || compiled.runs.back().location != location))
      locate(location);
  }

  /// Under control-flow protection, an indirect jump may only land on such a mark.
  void markBranchTarget() {
    if (unit.marksBranchTargets)
      code.emit(op::Plain::EndBranch);
  }

  void refuse(const llvm::Instruction &instruction, const llvm::Type &type) {
    unit.refuse(llvm::Twine("'") + instruction.getOpcodeName() + "' on", type);
  }
};

} // namespace tenon::backend::baseline
