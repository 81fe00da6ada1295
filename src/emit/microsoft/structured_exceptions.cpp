// Structured exception handling.
#include "emit/microsoft/structured_exceptions.h"

#include "abi/model/model.h"
#include "base/check.h"
#include "emit/core/function/scope_stack.h"
#include "emit/core/patterns/idioms.h"
#include "emit/microsoft/system_calls.h"

#include "llvm/IR/Intrinsics.h"

namespace tenon::emit::microsoft {
namespace {

/// A 32-bit filter is entered with EBP at the end of the node, whose second word of six is this.
constexpr int64_t exceptionPointersInNode = -20;

/// Whether a function with a `__try` links a node into a list at run time, as on 32-bit x86.
/// Elsewhere the system finds its handlers in tables.
bool registersFrames(const ModuleBuilder &module) {
  switch (module.model.target().architecture) {
  case abi::Architecture::X86:
    return true;
  case abi::Architecture::X86_64:
  case abi::Architecture::AArch64:
    return false;
  }
  brokenRule("an architecture either registers its frames or has tables");
}

/// Where the thread keeps the innermost node: at fs:0.
llvm::Constant *headOfNodes(llvm::IRBuilderBase &builder) {
  constexpr unsigned segmentFs = 257;
  return llvm::ConstantPointerNull::get(builder.getPtrTy(segmentFs));
}

llvm::StringRef faultPersonality(const ModuleBuilder &module) {
  return registersFrames(module) ? "_except_handler3" : "__C_specific_handler";
}

} // namespace

llvm::FunctionType *OutlinedBlock::typeOf(ModuleBuilder &module, Kind kind) {
  llvm::Type *pointer = module.pointerType();
  if (kind == Kind::Filter && registersFrames(module))
    return llvm::FunctionType::get(llvm::Type::getInt32Ty(module.context), /*isVarArg=*/false);
  if (kind == Kind::Filter)
    return llvm::FunctionType::get(llvm::Type::getInt32Ty(module.context), {pointer, pointer},
                                   /*isVarArg=*/false);
  return llvm::FunctionType::get(llvm::Type::getVoidTy(module.context),
                                 {llvm::Type::getInt8Ty(module.context), pointer},
                                 /*isVarArg=*/false);
}

OutlinedBlock::OutlinedBlock(FunctionBuilder &function, FunctionBuilder &parent, Kind kind)
    : function_(function), parent_(parent) {
  if (kind == Kind::Finally) {
    frame_ = function.ir.getArg(1);
    return;
  }
  llvm::IRBuilder<> builder(function.entryPoint());
  llvm::Value *establisher = nullptr;
  if (registersFrames(function.module)) {
    establisher = builder.CreateIntrinsic(builder.getPtrTy(), llvm::Intrinsic::frameaddress,
                                          {builder.getInt32(1)});
    pointers_ = Address{establisher, llvm::Align(4)}
                    .offsetBy(builder, exceptionPointersInNode)
                    .load(builder, builder.getPtrTy());
  } else {
    pointers_ = function.ir.getArg(0);
    establisher = function.ir.getArg(1);
  }
  // The parent's locals are not addressed from the establisher frame.
  frame_ = builder.CreateIntrinsic(llvm::Intrinsic::eh_recoverfp, {&parent.ir, establisher});
}

llvm::Value *OutlinedBlock::recover(llvm::Value *value) {
  if (llvm::isa<llvm::Constant>(value))
    return value;
  llvm::IRBuilder<> builder(function_.entryPoint());
  auto *slot = llvm::dyn_cast<llvm::AllocaInst>(value);
  if (slot && slot->isStaticAlloca())
    return builder.CreateIntrinsic(
        llvm::Intrinsic::localrecover,
        {&parent_.ir, frame_, builder.getInt32(parent_.scopes().stack().escape(slot))});
  const Address copy = parent_.allocate(value->getType(), "escaped");
  copy.store(parent_.builder, value);
  return Address{recover(copy.pointer), copy.alignment}.load(builder, value->getType());
}

/// EXCEPTION_POINTERS starts with the address of an EXCEPTION_RECORD, which starts with the code.
llvm::Value *OutlinedBlock::exceptionCode() const {
  check(pointers_ != nullptr, "only a filter is told of the exception");
  llvm::IRBuilder<> &builder = function_.builder;
  return builder.CreateLoad(builder.getInt32Ty(),
                            builder.CreateLoad(builder.getPtrTy(), exceptionPointers()));
}

llvm::Value *OutlinedBlock::isAbnormal() const {
  check(pointers_ == nullptr, "only a termination handler is told how its block was left");
  return function_.builder.CreateZExt(function_.ir.getArg(0), function_.builder.getInt32Ty());
}

Address allocateExceptionCode(FunctionBuilder &function) {
  return registersFrames(function.module) ? function.allocate(function.builder.getInt32Ty(), "code")
                                          : Address();
}

void emitTryExcept(FunctionBuilder &function, llvm::Function *filter, Address savedCode,
                   llvm::function_ref<void()> emitGuarded,
                   llvm::function_ref<void(llvm::Value *)> emitHandler) {
  llvm::IRBuilder<> &builder = function.builder;
  Scopes::Stack &stack = function.scopes().stack();
  llvm::Constant *selector = filter ? filter : llvm::Constant::getNullValue(builder.getPtrTy());
  stack.useFaultPersonality(faultPersonality(function.module));
  stack.pushTry(selector);
  stack.catchFaults();
  emitGuarded();
  const auto entries = stack.popTry();
  if (entries.empty())
    return;

  llvm::BasicBlock *after = function.makeBlock("try.end");
  function.branch(after);
  // The handler runs in the function's own frame, after unwinding: its funclet returns at once.
  function.enter(entries.front());
  llvm::CatchPadInst *pad = stack.makeCatchPad(selector);
  llvm::BasicBlock *handler = function.makeBlock("except");
  builder.CreateCatchRet(pad, handler);
  function.enter(handler);
  if (savedCode)
    emitHandler(savedCode.load(builder, builder.getInt32Ty()));
  else
    emitHandler(builder.CreateIntrinsic(llvm::Intrinsic::eh_exceptioncode, {pad}));
  function.enterIfUsed(after);
}

void emitTryFinally(FunctionBuilder &function, llvm::Function &handler,
                    llvm::function_ref<void()> emitGuarded,
                    llvm::function_ref<void(bool)> afterHandler) {
  llvm::IRBuilder<> &builder = function.builder;
  const Address isAbnormal = function.allocate(builder.getInt8Ty(), "abnormal");
  isAbnormal.store(builder, builder.getInt8(1));
  const auto callHandler = [&](llvm::ArrayRef<llvm::Value *>, bool unwinding) {
    llvm::Value *flag = builder.getInt8(1);
    if (!unwinding)
      flag = isAbnormal.load(builder, builder.getInt8Ty());
    llvm::Value *frame = builder.CreateIntrinsic(llvm::Intrinsic::localaddress, {});
    function.scopes().call(&handler, {flag, frame});
    if (afterHandler)
      afterHandler(unwinding);
  };

  const BlockScope scope(function);
  function.scopes().stack().useFaultPersonality(faultPersonality(function.module));
  function.scopes().stack().pushFinally({RunsOn::ExitAndUnwind, {}, callHandler});
  emitGuarded();
  isAbnormal.store(builder, builder.getInt8(0));
}

UnwindingStop::UnwindingStop(FunctionBuilder &function) : function_(function) {
  if (!registersFrames(function.module))
    return;
  llvm::IRBuilder<> &builder = function.builder;
  node_ = function.allocate(builder.getPtrTy(), "node");
  node_.store(builder,
              builder.CreateLoad(builder.getPtrTy(), headOfNodes(builder), /*isVolatile=*/true));
}

void UnwindingStop::emitIf(llvm::Value *condition) const {
  constexpr uint32_t code = 0xE04A4D50; // An application's own error, "JMP".
  llvm::IRBuilder<> &builder = function_.builder;
  emitIfSet(function_, condition, [&] {
    // The nodes of the first unwinding would make the second give up this whole frame.
    if (node_)
      builder.CreateStore(node_.load(builder, builder.getPtrTy()), headOfNodes(builder),
                          /*isVolatile=*/true);
    llvm::Value *zero = builder.getInt32(0);
    callSystemFunction(
        function_, "RaiseException",
        {builder.getInt32(code), zero, zero, llvm::Constant::getNullValue(builder.getPtrTy())});
  });
}

} // namespace tenon::emit::microsoft
