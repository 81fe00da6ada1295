// Compiles one function, block by block.
#include "backend/baseline/select/function.h"

#include "backend/baseline/select/branches.h"
#include "backend/baseline/select/instructions.h"
#include "backend/baseline/select/parameters.h"
#include "backend/baseline/select/stack.h"
#include "backend/baseline/select/switches.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace tenon::backend::baseline {
namespace {

constexpr llvm::Align functionAlignment = llvm::Align::Constant<16>();

/// In the order of the IR. Dead code may name a symbol that nothing defines, so it must go.
llvm::SmallVector<const llvm::BasicBlock *, 32> reachableBlocks(const llvm::Function &function) {
  llvm::SmallVector<bool, 64> isReached(function.getMaxBlockNumber());
  llvm::SmallVector<const llvm::BasicBlock *, 32> blocks;
  const auto reach = [&](const llvm::BasicBlock *block) {
    if (!std::exchange(isReached[block->getNumber()], true))
      blocks.push_back(block);
  };
  reach(&function.getEntryBlock());
  while (!blocks.empty()) {
    const llvm::Instruction &last = blocks.pop_back_val()->back();
    if (const llvm::BasicBlock *only = onlySuccessorOf(last))
      reach(only);
    else
      llvm::for_each(llvm::successors(&last), reach);
  }
  for (const llvm::BasicBlock &block : function)
    if (isReached[block.getNumber()])
      blocks.push_back(&block);
  return blocks;
}

void noteDebugRecords(Body &body, const llvm::Instruction &instruction) {
  for (const llvm::DbgRecord &record : instruction.getDbgRecordRange()) {
    if (const auto *label = llvm::dyn_cast<llvm::DbgLabelRecord>(&record))
      body.compiled.labels.emplace_back(label, body.code.position());
    else
      body.compiled.variables.push_back(
          {llvm::cast<llvm::DbgVariableRecord>(&record), VariablePlace::Unknown, 0});
  }
}

/// Only a place that holds for the whole function is known here.
void findVariable(Body &body, VariablePlace &variable) {
  const llvm::DbgVariableRecord &record = *variable.record;
  if (!record.isDbgDeclare() || record.hasArgList())
    return body.unit.refuse("a variable that a debugger must follow from place to place");
  const llvm::Value *address = record.getAddress();
  if (!address || llvm::isa<llvm::UndefValue>(address))
    return;
  if (const std::optional<int32_t> offset = body.values.frameAddressOf(*address))
    variable = {&record, VariablePlace::InFrame, *offset};
  else if (const std::optional<int32_t> slot = body.values.lastingSlotOf(*address))
    variable = {&record, VariablePlace::BehindPointerInFrame, *slot};
  else
    body.unit.refuse("a variable whose address is only in a register");
}

bool isDead(const llvm::Instruction &instruction) {
  return instruction.use_empty() && !instruction.mayHaveSideEffects() &&
         !instruction.isTerminator() && !llvm::isa<llvm::CallBase, llvm::AllocaInst>(instruction) &&
         !instruction.isEHPad();
}

/// Returns false if the block has no more to compile.
bool compileInstruction(Body &body, const llvm::Instruction &instruction) {
  bool goesOn = true;
  if (!isDead(instruction)) {
    body.locate(instruction);
    goesOn = selectInstruction(body, instruction);
  }
  if (body.unit.refusal) {
    body.unit.refusal->location = instruction.getDebugLoc().get();
    return false;
  }
  body.values.finish(instruction);
  return goesOn;
}

void placeLabel(Body &body, const llvm::BasicBlock &block) {
  Symbol &label = body.unit.symbolOf(block);
  label.section = &body.compiled.section;
  label.value = body.code.position();
  body.markBranchTarget();
}

void beginBlock(Body &body, const llvm::BasicBlock &block) {
  body.values.beginBlock(block);
  body.code.place(Body::labelOf(block));
  if (!body.compiled.runs.empty())
    body.locate(nullptr, &block);
  if (block.hasAddressTaken())
    placeLabel(body, block);
}

/// Nothing jumps to these, but each still has an address of its own.
void placeDeadLabels(Body &body) {
  for (const llvm::BasicBlock &block : body.ir)
    if (block.hasAddressTaken() && !body.code.isPlaced(Body::labelOf(block))) {
      placeLabel(body, block);
      body.code.emit(op::Plain::Undefined);
    }
}

void compileBlock(Body &body, const llvm::BasicBlock &block) {
  const llvm::LandingPadInst *pad = block.getLandingPadInst();
  bool goesOn = !pad || compileInstruction(body, *pad);
  for (const llvm::Instruction &instruction : block) {
    if (instruction.DebugMarker)
      noteDebugRecords(body, instruction);
    if (goesOn && &instruction != pad)
      goesOn = compileInstruction(body, instruction);
  }
}

/// Returns false if the function needs another kind of frame.
bool compileBody(Body &body) {
  const llvm::BasicBlock &entry = body.ir.getEntryBlock();
  enterFrame(body);
  body.values.beginBlock(entry);
  body.code.place(Body::labelOf(entry));
  allocateVariables(body);
  receiveParameters(body);
  const llvm::SmallVector<const llvm::BasicBlock *, 32> blocks = reachableBlocks(body.ir);
  for (const auto [number, block] : llvm::enumerate(blocks)) {
    if (body.unit.refusal || body.frame.needed() != body.frame.kind)
      break;
    body.nextBlock = number + 1 < blocks.size() ? blocks[number + 1] : nullptr;
    if (block != &entry)
      beginBlock(body, *block);
    compileBlock(body, *block);
  }
  placeDeadLabels(body);
  completeFrame(body);
  return body.unit.refusal || body.frame.needed() == body.frame.kind;
}

void completeBody(Body &body) {
  CompiledFunction &compiled = body.compiled;
  for (VariablePlace &variable : compiled.variables)
    findVariable(body, variable);
  if (body.unit.refusal)
    return;
  body.code.resolveJumps();
  writeJumpTables(body);
  for (GuardedCall &call : compiled.guardedCalls)
    call.padOffset = body.code.positionOf(Body::labelOf(*call.pad->getParent()));
  compiled.end = body.code.position();
  if (!llvm::isInt<32>(compiled.section.size()))
    body.unit.refuse("so much code in one section");
  Symbol &symbol = body.unit.symbolOf(body.ir);
  symbol.section = &compiled.section;
  symbol.value = compiled.begin;
  symbol.size = compiled.end - compiled.begin;
}

} // namespace

void compileFunction(Unit &unit, Vetter &vetter, const llvm::Function &function, Section &section,
                     llvm::function_ref<void(CompiledFunction &)> describe) {
  vetter.vet(function.getAttributes());
  const llvm::Align alignment = std::max(function.getAlign().valueOrOne(), functionAlignment);
  section.alignment = std::max(section.alignment, alignment);
  section.bytes.padTo(alignment, static_cast<uint8_t>(op::Plain::Breakpoint));
  const uint32_t begin = section.size();
  const size_t relocationCount = section.relocations.size();
  for (FrameKind kind = likelyFrameOf(function);;) {
    CompiledFunction compiled{function, section, begin};
    Body body(unit, vetter, compiled, kind);
    if (compileBody(body)) {
      completeBody(body);
      if (!unit.refusal)
        describe(compiled);
      return;
    }
    kind = body.frame.needed();
    section.bytes.truncate(begin);
    section.relocations.truncate(relocationCount);
  }
}

} // namespace tenon::backend::baseline
