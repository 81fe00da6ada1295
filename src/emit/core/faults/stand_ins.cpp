// Functions that each run one instruction, and the calls that take its place.
#include "emit/core/faults/stand_ins.h"

#include "base/check.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

#include <map>

namespace tenon::emit {
namespace {

/// These decide which instructions there are, and in which registers vectors travel.
constexpr const char *processorAttributes[] = {"target-cpu", "target-features"};

struct StandIns {
  /// By all that LLVM's comparison of operations leaves out.
  std::map<std::vector<const void *>, llvm::SmallVector<llvm::Function *, 1>> byShape;
  llvm::DenseMap<const llvm::Value *, const llvm::Instruction *> instructions;
  llvm::Function *empty = nullptr;
};

/// The operands that become parameters. An intrinsic needs its other ones as they are.
llvm::SmallVector<llvm::Use *, 4> passedOperands(llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  llvm::SmallVector<llvm::Use *, 4> passed;
  for (llvm::Use &operand : instruction.operands()) {
    const bool isFixed = call && (!call->isArgOperand(&operand) ||
                                  llvm::isa<llvm::ConstantInt, llvm::MetadataAsValue>(operand));
    if (!isFixed)
      passed.push_back(&operand);
  }
  return passed;
}

std::vector<const void *> shapeOf(llvm::Instruction &instruction, llvm::FunctionType *type) {
  std::vector<const void *> shape{type};
  for (const char *name : processorAttributes)
    shape.push_back(instruction.getFunction()->getFnAttribute(name).getRawPointer());
  llvm::append_range(shape, instruction.operand_values());
  const size_t firstOperand = shape.size() - instruction.getNumOperands();
  for (const llvm::Use *operand : passedOperands(instruction))
    shape[firstOperand + operand->getOperandNo()] = nullptr;
  llvm::SmallVector<std::pair<unsigned, llvm::MDNode *>> notes;
  instruction.getAllMetadataOtherThanDebugLoc(notes);
  llvm::append_range(shape, llvm::make_second_range(notes));
  return shape;
}

/// Returns the open block of a new function.
llvm::BasicBlock *beginStandIn(llvm::Function &user, llvm::FunctionType *type,
                               llvm::StringRef name) {
  llvm::Function *function = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage,
                                                    "fault." + name, user.getParent());
  function->setCallingConv(llvm::CallingConv::Fast);
  function->setUWTableKind(llvm::UWTableKind::Default);
  function->addFnAttr(llvm::Attribute::NullPointerIsValid);
  for (const char *attribute : processorAttributes)
    if (user.hasFnAttribute(attribute))
      function->addFnAttr(user.getFnAttribute(attribute));
  return llvm::BasicBlock::Create(user.getContext(), "", function);
}

llvm::Instruction *defineStandIn(llvm::Instruction &instruction, llvm::FunctionType *type) {
  llvm::IRBuilder<> builder(
      beginStandIn(*instruction.getFunction(), type, instruction.getOpcodeName()));
  llvm::Instruction *copy = builder.Insert(instruction.clone());
  llvm::Function &function = *copy->getFunction();
  copy->setDebugLoc({});
  for (auto [operand, parameter] : llvm::zip_equal(passedOperands(instruction), function.args()))
    copy->setOperand(operand->getOperandNo(), &parameter);
  if (const auto *call = llvm::dyn_cast<llvm::CallBase>(copy); call && call->isStrictFP())
    function.addFnAttr(llvm::Attribute::StrictFP);
  builder.CreateRet(copy->getType()->isVoidTy() ? nullptr : copy);
  return copy;
}

/// Turns instructions of one funclet, or of none, into calls.
class FaultCalls {
public:
  FaultCalls(ModuleBuilder &module, llvm::Instruction *funclet)
      : standIns_(module.get<StandIns>()) {
    if (funclet)
      bundles_.emplace_back("funclet", funclet);
  }

  void convert(llvm::Instruction &instruction, llvm::BasicBlock *pad, bool isCovered) {
    auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call && call->isInlineAsm())
      return convertAssembly(*call, pad);
    if (call && !llvm::isa<llvm::IntrinsicInst>(call))
      return unwindTo(*call, pad);
    llvm::Instruction &plain = call ? withoutFunclet(*call) : instruction;
    // This keeps the accesses in order if their loop is outlined.
    if (isCovered && makeVolatile(plain))
      plain.dropUnknownNonDebugMetadata(llvm::LLVMContext::MD_nontemporal);
    const auto arguments =
        llvm::map_to_vector(passedOperands(plain), [](llvm::Use *use) { return use->get(); });
    llvm::CallInst &made = callAt(plain, standInFor(plain, arguments), arguments);
    // Stack cannot be handed back, so that stand-in only finds out whether there is enough.
    if (!llvm::isa<llvm::AllocaInst>(plain)) {
      plain.replaceAllUsesWith(&made);
      plain.eraseFromParent();
    }
    unwindTo(made, pad);
  }

private:
  static llvm::Instruction &withoutFunclet(llvm::CallInst &call) {
    llvm::CallBase *plain = llvm::CallBase::removeOperandBundle(
        &call, llvm::LLVMContext::OB_funclet, call.getIterator());
    if (plain != &call) {
      call.replaceAllUsesWith(plain);
      call.eraseFromParent();
    }
    return *plain;
  }

  llvm::Function &standInFor(llvm::Instruction &instruction,
                             llvm::ArrayRef<llvm::Value *> arguments) {
    auto *type = llvm::FunctionType::get(
        instruction.getType(),
        llvm::map_to_vector(arguments, [](llvm::Value *value) { return value->getType(); }),
        /*isVarArg=*/false);
    auto &candidates = standIns_.byShape[shapeOf(instruction, type)];
    for (llvm::Function *candidate : candidates)
      if (const llvm::Instruction *known = standIns_.instructions.lookup(candidate);
          known->isSameOperationAs(&instruction) &&
          known->hasSameSubclassOptionalData(&instruction))
        return *candidate;
    llvm::Instruction *copy = defineStandIn(instruction, type);
    standIns_.instructions[copy->getFunction()] = copy;
    return *candidates.emplace_back(copy->getFunction());
  }

  /// Assembly may depend on its function's frame, so it stays. LLVM can invoke it, but puts what
  /// the handler needs in its place only for a true call, which therefore comes first.
  void convertAssembly(llvm::CallInst &assembly, llvm::BasicBlock *pad) {
    if (!standIns_.empty) {
      auto *type = llvm::FunctionType::get(llvm::Type::getVoidTy(assembly.getContext()), false);
      standIns_.empty = llvm::IRBuilder<>(beginStandIn(*assembly.getFunction(), type, "scope"))
                            .CreateRetVoid()
                            ->getFunction();
    }
    const auto *code = llvm::cast<llvm::InlineAsm>(assembly.getCalledOperand());
    assembly.setCalledOperand(llvm::InlineAsm::get(
        code->getFunctionType(), code->getAsmString(), code->getConstraintString(),
        /*hasSideEffects=*/true, code->isAlignStack(), code->getDialect(), /*canThrow=*/true));
    assembly.removeFnAttr(llvm::Attribute::Memory);
    unwindTo(callAt(assembly, *standIns_.empty, {}), pad);
    unwindTo(assembly, pad);
  }

  llvm::CallInst &callAt(llvm::Instruction &place, llvm::Function &callee,
                         llvm::ArrayRef<llvm::Value *> arguments) {
    llvm::CallInst *call = llvm::IRBuilder<>(&place).CreateCall(&callee, arguments, bundles_);
    call->setCallingConv(callee.getCallingConv());
    if (place.getFunction()->hasFnAttribute(llvm::Attribute::StrictFP))
      call->addFnAttr(llvm::Attribute::StrictFP);
    return *call;
  }

  static void unwindTo(llvm::CallInst &call, llvm::BasicBlock *pad) {
    call.removeFnAttr(llvm::Attribute::NoUnwind);
    if (pad)
      llvm::changeToInvokeAndSplitBasicBlock(&call, pad);
  }

  StandIns &standIns_;
  llvm::SmallVector<llvm::OperandBundleDef, 1> bundles_;
};

} // namespace

bool makeVolatile(llvm::Instruction &instruction) {
  if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    load->setVolatile(true);
  else if (auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    store->setVolatile(true);
  else if (auto *block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
    block->setVolatile(llvm::ConstantInt::getTrue(block->getContext()));
  return instruction.isVolatile();
}

void turnIntoCalls(ModuleBuilder &module, llvm::ArrayRef<Fault> faults) {
  // From the end, so that splitting a block moves each instruction only once.
  for (const Fault &fault : llvm::reverse(faults)) {
    check(!fault.instruction->isTerminator(), "what ends a block has its handler already");
    FaultCalls(module, fault.funclet)
        .convert(*fault.instruction, fault.pad, fault.pad || fault.isCoveredLater);
  }
}

const llvm::Instruction *instructionBehind(ModuleBuilder &module, const llvm::CallBase &call) {
  return module.get<StandIns>().instructions.lookup(call.getCalledOperand());
}

} // namespace tenon::emit
