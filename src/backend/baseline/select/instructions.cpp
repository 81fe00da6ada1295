// Finds the code for each kind of instruction.
#include "backend/baseline/select/instructions.h"

#include "backend/baseline/select/atomics.h"
#include "backend/baseline/select/branches.h"
#include "backend/baseline/select/calls.h"
#include "backend/baseline/select/conversions.h"
#include "backend/baseline/select/exceptions.h"
#include "backend/baseline/select/floats.h"
#include "backend/baseline/select/inline_assembly.h"
#include "backend/baseline/select/integers.h"
#include "backend/baseline/select/intrinsics.h"
#include "backend/baseline/select/lanes.h"
#include "backend/baseline/select/memory.h"
#include "backend/baseline/select/pairs.h"
#include "backend/baseline/select/parameters.h"
#include "backend/baseline/select/stack.h"
#include "backend/baseline/select/switches.h"
#include "backend/baseline/select/vectors.h"

#include "llvm/IR/InstVisitor.h"

namespace tenon::backend::baseline {
namespace {

/// Each kind that has no method here ends in `visitInstruction`.
class Selector : public llvm::InstVisitor<Selector> {
public:
  explicit Selector(Body &body) : body_(body) {}

  bool hasEndedBlock = false;

  void visitInstruction(llvm::Instruction &unknown) { body_.refuse(unknown, *unknown.getType()); }

  void visitAllocaInst(llvm::AllocaInst &variable) { selectAlloca(body_, variable); }
  void visitLoadInst(llvm::LoadInst &load) {
    load.isAtomic() ? selectAtomicLoad(body_, load) : selectLoad(body_, load);
  }
  void visitStoreInst(llvm::StoreInst &store) {
    store.isAtomic() ? selectAtomicStore(body_, store) : selectStore(body_, store);
  }
  void visitGetElementPtrInst(llvm::GetElementPtrInst &element) { selectAddress(body_, element); }
  void visitAtomicRMWInst(llvm::AtomicRMWInst &update) { selectAtomicUpdate(body_, update); }
  void visitAtomicCmpXchgInst(llvm::AtomicCmpXchgInst &swap) { selectCompareExchange(body_, swap); }
  void visitFenceInst(llvm::FenceInst &fence) { selectFence(body_, fence); }

  void visitBinaryOperator(llvm::BinaryOperator &operation) {
    if (operation.getType()->isVectorTy())
      selectVectorArithmetic(body_, operation);
    else if (Body::shape(operation).kind == Shape::Word)
      selectWordArithmetic(body_, operation);
    else if (operation.getType()->isIntegerTy())
      selectPairArithmetic(body_, operation);
    else
      selectFloatArithmetic(body_, operation);
  }
  void visitFNeg(llvm::UnaryOperator &minus) { selectSignChange(body_, minus, SignChange::Negate); }
  void visitCmpInst(llvm::CmpInst &comparison) {
    selectComparison(body_, comparison);
    hasEndedBlock = isFusedWithBranch(comparison);
  }
  void visitSelectInst(llvm::SelectInst &choice) { selectChoice(body_, choice); }

  void visitTruncInst(llvm::CastInst &cast) { selectResize(body_, cast); }
  void visitZExtInst(llvm::CastInst &cast) { selectResize(body_, cast); }
  void visitSExtInst(llvm::CastInst &cast) { selectResize(body_, cast); }
  void visitPtrToIntInst(llvm::CastInst &cast) { selectResize(body_, cast); }
  void visitPtrToAddrInst(llvm::CastInst &cast) { selectResize(body_, cast); }
  void visitIntToPtrInst(llvm::CastInst &cast) { selectResize(body_, cast); }
  void visitSIToFPInst(llvm::CastInst &cast) { selectIntegerToFloat(body_, cast); }
  void visitUIToFPInst(llvm::CastInst &cast) { selectIntegerToFloat(body_, cast); }
  void visitFPToSIInst(llvm::CastInst &cast) { selectFloatToInteger(body_, cast); }
  void visitFPToUIInst(llvm::CastInst &cast) { selectFloatToInteger(body_, cast); }
  void visitFPExtInst(llvm::CastInst &cast) { selectFloatToFloat(body_, cast); }
  void visitFPTruncInst(llvm::CastInst &cast) { selectFloatToFloat(body_, cast); }
  void visitBitCastInst(llvm::CastInst &cast) { selectBitCast(body_, cast); }
  void visitFreezeInst(llvm::FreezeInst &freeze) {
    copyValue(body_, freeze, *freeze.getOperand(0));
  }

  void visitExtractValueInst(llvm::ExtractValueInst &part) {
    if (!isReceivedApart(part))
      selectExtractValue(body_, part);
  }
  void visitInsertValueInst(llvm::InsertValueInst &whole) { selectInsertValue(body_, whole); }
  void visitExtractElementInst(llvm::ExtractElementInst &part) {
    selectExtractElement(body_, part);
  }
  void visitInsertElementInst(llvm::InsertElementInst &whole) { selectInsertElement(body_, whole); }

  void visitShuffleVectorInst(llvm::ShuffleVectorInst &shuffle) { selectShuffle(body_, shuffle); }

  void visitCall(llvm::CallInst &call) {
    if (const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call))
      return selectIntrinsic(body_, *intrinsic);
    if (call.isInlineAsm())
      return selectInlineAssembly(body_, call);
    selectCall(body_, call);
    hasEndedBlock = call.isMustTailCall();
  }
  void visitInvoke(llvm::InvokeInst &invoke) { selectInvoke(body_, invoke); }
  void visitLandingPadInst(llvm::LandingPadInst &pad) { selectLandingPad(body_, pad); }
  void visitResumeInst(llvm::ResumeInst &resume) { selectResume(body_, resume); }
  void visitReturnInst(llvm::ReturnInst &exit) { selectReturn(body_, exit); }

  void visitPHINode(llvm::PHINode &phi) { selectPhi(body_, phi); }
  void visitBranchInst(llvm::BranchInst &branch) { selectBranch(body_, branch); }
  void visitSwitchInst(llvm::SwitchInst &choice) { selectSwitch(body_, choice); }
  void visitIndirectBrInst(llvm::IndirectBrInst &branch) { selectIndirectBranch(body_, branch); }
  void visitUnreachableInst(llvm::UnreachableInst &) { body_.code.emit(op::Plain::Undefined); }

private:
  Body &body_;
};

/// The code for each kind of instruction may assume that this has held.
bool hasKnownParts(Body &body, const llvm::Instruction &instruction) {
  const llvm::Value *unknown =
      Body::shape(instruction).kind == Shape::Unknown ? &instruction : nullptr;
  for (const llvm::Value *operand : instruction.operands())
    if (Body::shape(*operand).kind == Shape::Unknown)
      unknown = operand;
  const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (unknown)
    body.unit.refuse("the type", *unknown->getType());
  else if (call && call->hasOperandBundles() && !llvm::isa<llvm::AssumeInst>(call))
    body.unit.refuse("an operand bundle");
  // Other metadata is for optimisers, or may be dropped.
  else if (instruction.hasMetadataOtherThanDebugLoc() &&
           instruction.hasMetadata(llvm::LLVMContext::MD_pcsections))
    body.unit.refuse("the metadata 'pcsections'");
  return !body.unit.refusal;
}

/// A comparison of vectors and the extension after it are compiled as one.
bool selectedAsMask(Body &body, const llvm::Instruction &instruction) {
  if (!maskMadeOf(instruction))
    return llvm::isa<llvm::SExtInst>(instruction) && maskMadeOf(*instruction.getOperand(0));
  selectMask(body, llvm::cast<llvm::CmpInst>(instruction));
  return true;
}

} // namespace

bool selectInstruction(Body &body, const llvm::Instruction &instruction) {
  if (instruction.getType()->isVectorTy() && selectedAsMask(body, instruction))
    return true;
  if (!hasKnownParts(body, instruction))
    return false;
  Selector selector(body);
  selector.visit(const_cast<llvm::Instruction &>(instruction));
  return !selector.hasEndedBlock;
}

} // namespace tenon::backend::baseline
