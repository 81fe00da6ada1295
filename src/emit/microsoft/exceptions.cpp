// Exceptions under the Microsoft ABI: _CxxThrowException, and catch funclets.
#include "emit/core/function/scope_stack.h"

#include "abi/model/model.h"
#include "emit/core/function/stack_slots.h"
#include "emit/core/patterns/idioms.h"
#include "emit/core/patterns/support_functions.h"
#include "emit/microsoft/system_calls.h"
#include "emit/microsoft/throw_info.h"
#include "emit/microsoft/topics.h"

namespace tenon::emit::microsoft {
namespace {

/// A handler's flag, beyond those of its qualifiers.
constexpr uint32_t catchesByReference = 0x08;

llvm::CallBase *callThrow(FunctionBuilder &function, llvm::Value *object, llvm::Value *throwInfo) {
  return callSystemFunction(function, "_CxxThrowException", {object, throwInfo});
}

llvm::FunctionCallee declareTerminate(ModuleBuilder &module) {
  return module.runtimeFunction("__std_terminate", llvm::Type::getVoidTy(module.context), {},
                                {llvm::Attribute::NoUnwind});
}

/// The runtime tells of the thread's translator only when it is given another.
llvm::Value *emitHasTranslator(FunctionBuilder &function) {
  llvm::PointerType *pointer = function.module.pointerType();
  const llvm::FunctionCallee exchange =
      function.module.runtimeFunction("_set_se_translator", pointer, {pointer});
  llvm::Value *translator =
      function.scopes().callNothrow(exchange, {llvm::ConstantPointerNull::get(pointer)});
  function.scopes().callNothrow(exchange, {translator});
  return function.builder.CreateIsNotNull(translator);
}

/// A handler that asks for C++ exceptions only still gets a fault from Wine's runtime, and from any
/// runtime once a translator has made a C++ exception of it, which nothing tells from others.
llvm::FunctionCallee defineTerminateUnlessFault(ModuleBuilder &module) {
  constexpr llvm::StringLiteral name = "terminate.unless.fault";
  constexpr uint32_t codeOfCxxExceptions = 0xE06D7363;
  if (llvm::Function *known = module.ir.getFunction(name))
    return known;
  llvm::Function *function = declareProcedure(module, name, llvm::GlobalValue::InternalLinkage);
  function->addFnAttr(llvm::Attribute::NoInline);
  defineSupportFunction(
      module, *function, [&](llvm::Function &made) { cxxAbiOf(module).frontEnd->decorate(made); },
      [&](FunctionBuilder &body) {
        llvm::IRBuilder<> &builder = body.builder;
        llvm::Value *current = body.scopes().callNothrow(
            module.runtimeFunction("__current_exception", builder.getPtrTy(), {}), {});
        llvm::Value *code = builder.CreateLoad(builder.getInt32Ty(),
                                               builder.CreateLoad(builder.getPtrTy(), current));
        llvm::Value *isCxx = builder.CreateICmpEQ(code, builder.getInt32(codeOfCxxExceptions));
        emitIfSet(body, builder.CreateAnd(isCxx, builder.CreateNot(emitHasTranslator(body))),
                  [&] { body.scopes().call(declareTerminate(module), {}); });
        emitRethrow(body);
      });
  return function;
}

class MicrosoftExceptions final : public Exceptions {
public:
  MicrosoftExceptions(ModuleBuilder &module, Symbols &symbols)
      : module_(module), symbols_(symbols) {}

  UnwindRules unwindRules(UnwindingLanguage) const override {
    return {.usesFunclets = true,
            .personality = "__CxxFrameHandler3",
            .terminate = declareTerminate,
            .terminateUnlessFault = defineTerminateUnlessFault};
  }

  llvm::Constant *descriptionOfThrown(ExceptionType type) override {
    return addressOfThrowInfo(module_, symbols_, type);
  }

  /// The object stays on the thrower's stack, which lasts until the handler has finished. A
  /// coroutine's frame may not.
  llvm::CallBase *raise(FunctionBuilder &function, ExceptionType type,
                        llvm::function_ref<void(Address)> initialize) override {
    llvm::Constant *throwInfo = descriptionOfThrown(type);
    const Address object =
        function.allocate(llvm::ArrayType::get(function.builder.getInt8Ty(), type.model->size),
                          llvm::Align(type.model->alignment), "thrown");
    keepOnStack(object);
    initialize(object);
    return callThrow(function, object.pointer, throwInfo);
  }

  llvm::CallBase *raiseAgain(FunctionBuilder &function) override {
    return callThrow(function, null(), null());
  }

  llvm::Constant *typeInfoOfCaught(ExceptionType type) override {
    return cxxAbiOf(module_).types->typeInfo(BareType(symbols_, type).handle);
  }

  /// The runtime initialises the parameter, whose slot the pad names, before it enters the funclet.
  void beginCatch(FunctionBuilder &function, const CatchClause &clause) override {
    const uint32_t forEverything =
        module_.get<UnwindRules>().isAsynchronous ? 0 : catchesCxxExceptionsOnly;
    const uint32_t flags = clause.type ? BareType(symbols_, *clause.type).qualifiers.flags() |
                                             (clause.isReference ? catchesByReference : 0)
                                       : forEverything;
    Scopes::Stack &stack = function.scopes().stack();
    stack.pushCatchFunclet(stack.makeCatchPad(
        {clause.type ? typeInfoOfCaught(*clause.type) : null(), function.builder.getInt32(flags),
         clause.parameter ? clause.parameter.pointer : null()}));
  }

private:
  llvm::Constant *null() const { return llvm::ConstantPointerNull::get(module_.pointerType()); }

  ModuleBuilder &module_;
  Symbols &symbols_;
};

} // namespace

std::unique_ptr<Exceptions> createExceptions(ModuleBuilder &module, Symbols &symbols) {
  return std::make_unique<MicrosoftExceptions>(module, symbols);
}

} // namespace tenon::emit::microsoft
