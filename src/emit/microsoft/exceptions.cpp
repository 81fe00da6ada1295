// Exceptions under the Microsoft ABI: _CxxThrowException, and catch funclets.
#include "emit/core/exception_abi.h"
#include "emit/core/scopes/stack.h"

#include "abi/model/model.h"
#include "emit/core/stack_slots.h"

namespace tenon::emit::microsoft {
namespace {

/// A handler's flags, beyond those of its qualifiers.
constexpr uint32_t catchesByReference = 0x08;
constexpr uint32_t catchesCxxExceptionsOnly = 0x40;

UnwindRules funcletRules(bool /*isCxx*/) {
  return {.usesFunclets = true,
          .personality = "__CxxFrameHandler3",
          .terminate = [](ModuleBuilder &module) {
            return module.runtimeFunction("__std_terminate", llvm::Type::getVoidTy(module.context),
                                          {}, {llvm::Attribute::NoUnwind});
          }};
}

llvm::CallBase *callThrow(FunctionBuilder &function, llvm::Value *object, llvm::Value *throwInfo) {
  llvm::Type *pointer = function.module.pointerType();
  llvm::FunctionCallee raise = function.module.runtimeFunction(
      "_CxxThrowException", function.builder.getVoidTy(), {pointer, pointer});
  llvm::CallBase *call = function.scopes().call(raise, {object, throwInfo});
  if (function.module.model.target().isX86()) {
    call->setCallingConv(llvm::CallingConv::X86_StdCall);
    if (auto *declared = llvm::dyn_cast<llvm::Function>(raise.getCallee()))
      declared->setCallingConv(llvm::CallingConv::X86_StdCall);
  }
  return call;
}

/// The object stays on the thrower's stack, which lasts until the handler has finished. A
/// coroutine's frame may not.
llvm::CallBase *throwFromFrame(FunctionBuilder &function, const Thrown &thrown,
                               llvm::function_ref<void(Address)> initialize) {
  const Address object =
      function.allocate(llvm::ArrayType::get(function.builder.getInt8Ty(), thrown.type.size),
                        llvm::Align(thrown.type.alignment), "thrown");
  keepOnStack(object);
  initialize(object);
  return callThrow(function, object.pointer, thrown.description);
}

llvm::CallBase *throwCurrent(FunctionBuilder &function) {
  llvm::Value *null = llvm::ConstantPointerNull::get(function.module.pointerType());
  return callThrow(function, null, null);
}

/// The runtime initialises the parameter, whose slot the pad names, before it enters the funclet.
void beginFuncletCatch(FunctionBuilder &function, const CatchClause &clause) {
  llvm::Value *null = llvm::ConstantPointerNull::get(function.module.pointerType());
  const uint32_t flags =
      clause.typeInfo ? clause.qualifiers.flags() | (clause.isReference ? catchesByReference : 0)
                      : catchesCxxExceptionsOnly;
  Scopes::Stack &stack = function.scopes().stack();
  stack.pushCatchFunclet(stack.makeCatchPad({clause.typeInfo ? clause.typeInfo : null,
                                             function.builder.getInt32(flags),
                                             clause.parameter ? clause.parameter.pointer : null}));
}

} // namespace

const ExceptionAbi exceptionAbi{funcletRules, throwFromFrame, throwCurrent, beginFuncletCatch};

} // namespace tenon::emit::microsoft
