// The emitter and body handles of the C API.
#include "emit/api/emitter.h"

#include "abi/api/support.h"
#include "abi/model/triples.h"
#include "emit/api/functions.h"
#include "emit/api/symbols.h"
#include "emit/core/exceptions.h"
#include "emit/core/types.h"
#include "emit/objc/runtime.h"

#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace tenon::emit::api {

namespace {

bool adoptTarget(abi::Context &context, llvm::Module &module) {
  const std::string_view own = abi::tripleOf(context.model.target());
  if (module.getTargetTriple().empty())
    module.setTargetTriple(llvm::Triple(llvm::StringRef(own)));
  const llvm::Triple &triple = module.getTargetTriple();
  const std::optional<abi::Target> named = abi::targetNamed(triple.normalize());
  if (!named || abi::tripleOf(*named) != own) {
    context.fail("the module's target, " + triple.str() + ", is not the context's");
    return false;
  }
  if (module.getDataLayoutStr().empty())
    module.setDataLayout(triple.computeDataLayout());
  return true;
}

/// LLVM drops a call in a funclet that does not name it, and callers cannot be expected to know.
void addFuncletBundles(Emitter &emitter, llvm::Function &function) {
  if (llvm::any_of(function, [](llvm::BasicBlock &block) { return !block.getTerminator(); })) {
    emitter.fail("'" + function.getName() + "' has a block without a terminator");
    return;
  }
  for (auto &[block, funclets] : llvm::colorEHFunclets(function)) {
    auto *pad = llvm::dyn_cast<llvm::FuncletPadInst>(funclets.front()->getFirstNonPHIIt());
    if (!pad)
      continue;
    for (llvm::Instruction &instruction : llvm::make_early_inc_range(*block)) {
      auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (!call || llvm::isa<llvm::IntrinsicInst>(call) ||
          call->getOperandBundle(llvm::LLVMContext::OB_funclet))
        continue;
      llvm::CallBase *bundled = llvm::CallBase::addOperandBundle(
          call, llvm::LLVMContext::OB_funclet,
          llvm::OperandBundleDef("funclet", llvm::ArrayRef<llvm::Value *>(pad)),
          call->getIterator());
      call->replaceAllUsesWith(bundled);
      call->eraseFromParent();
    }
  }
}

} // namespace

Emitter::Emitter(abi::Context &context, llvm::Module &ir)
    : context(context), module(ir, context.model) {
  enableUnwinding(module, true);
  createClassEmitters(*this);
}

std::nullptr_t Emitter::fail(const llvm::Twine &message) {
  if (!hasFailed_)
    context.fail(message.str());
  return failAsNoted();
}

std::nullptr_t Emitter::failAsNoted() {
  hasFailed_ = true;
  return nullptr;
}

bool Emitter::requireComplete(const abi::Class &owner) {
  if (!owner.record->isComplete)
    fail(quoted(owner.name) + " is incomplete");
  else if (!hasFailed_ && !abi::isPlannable(owner))
    failAsNoted();
  return !hasFailed_;
}

const abi::Type *Emitter::modelType(const abi::SourceType &type) {
  abi::Result<const abi::Type *> lowered = abi::modelTypeOf(type);
  return lowered ? *lowered : fail(lowered.error().message);
}

const abi::Type *Emitter::objectType(const abi::SourceType &type) {
  const abi::Type *lowered = modelType(type);
  return lowered && !abi::isComplete(*lowered) ? fail("no object has that type") : lowered;
}

llvm::Value *Body::take(LLVMValueRef value, llvm::Type *type, const llvm::Twine &role) {
  if (!value)
    return emitter.fail(role + " is null");
  if (llvm::unwrap(value)->getType() == type)
    return llvm::unwrap(value);
  std::string types;
  llvm::raw_string_ostream(types) << *llvm::unwrap(value)->getType() << ", not " << *type;
  return emitter.fail(role + " has the type " + types);
}

Address Body::takeObject(LLVMValueRef pointer, const abi::Class &owner) {
  if (!emitter.requireComplete(owner))
    return {};
  return {take(pointer, module.pointerType(), "the address of " + quoted(owner.name)),
          llvm::Align(owner.record->layout.nonVirtualAlignment)};
}

void Body::run(tenon_code code, void *data) {
  if (!code || emitter.hasFailed())
    return;
  code(wrap(this), data);
  resume();
}

void Body::runInScope(tenon_code code, void *data) {
  BlockScope scope(*this);
  run(code, data);
}

bool Body::resume() {
  llvm::BasicBlock *block = builder.GetInsertBlock();
  if (!block || block->getParent() != &ir || builder.GetInsertPoint() != block->end()) {
    emitter.fail("the builder is not at the end of a block of '" + ir.getName() + "'");
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.context, "", &ir));
    return false;
  }
  if (block->getTerminator())
    endBlock();
  return true;
}

std::string quoted(const abi::Name *name) {
  return "'" + abi::spellingOf(*name) + "'";
}

extern "C" {

tenon_emitter *tenon_emitter_create(tenon_context *context, LLVMModuleRef module) {
  if (!context)
    return nullptr;
  if (!module)
    return abi::unwrap(context)->fail("the module is null");
  if (!adoptTarget(*abi::unwrap(context), *llvm::unwrap(module)))
    return nullptr;
  return reinterpret_cast<tenon_emitter *>(
      new Emitter(*abi::unwrap(context), *llvm::unwrap(module)));
}

bool tenon_emitter_finish(tenon_emitter *handle) {
  Emitter *emitter = open(handle);
  if (!emitter)
    return false;
  if (emitter->module.get<OpenBodies>().count != 0) {
    emitter->fail("the emitter cannot finish while a function is being defined");
    return false;
  }
  for (bool hasWork = true; hasWork && !emitter->hasFailed();) {
    hasWork = emitter->tables->definePending();
    hasWork |= emitter->types->definePending();
    hasWork |= definePendingFunctions(*emitter);
  }
  for (llvm::Value *function : emitter->functionsWithFunclets)
    if (function && !emitter->hasFailed())
      addFuncletBundles(*emitter, *llvm::cast<llvm::Function>(function));
  if (llvm::Function *load = objc::runtimeOf(emitter->module).finish())
    llvm::appendToGlobalCtors(emitter->module.ir, load, objc::loadPriority);
  emitter->isFinished = true;
  return !emitter->hasFailed();
}

void tenon_emitter_destroy(tenon_emitter *emitter) {
  delete unwrap(emitter);
}

LLVMTypeRef tenon_emit_value_type(tenon_emitter *handle, const tenon_type *type) {
  Emitter *emitter = open(handle, type);
  const abi::Type *lowered = emitter ? emitter->modelType(*abi::unwrap(type)) : nullptr;
  return lowered ? llvm::wrap(valueType(emitter->module, *lowered)) : nullptr;
}

LLVMTypeRef tenon_emit_memory_type(tenon_emitter *handle, const tenon_type *type) {
  Emitter *emitter = open(handle, type);
  const abi::Type *lowered = emitter ? emitter->objectType(*abi::unwrap(type)) : nullptr;
  return lowered ? llvm::wrap(memoryType(emitter->module, *lowered)) : nullptr;
}

LLVMValueRef tenon_emit_type_info(tenon_emitter *handle, const tenon_type *type) {
  Emitter *emitter = open(handle, type);
  return emitter ? llvm::wrap(typeInfoOf(*emitter, *abi::unwrap(type))) : nullptr;
}

LLVMBuilderRef tenon_body_builder(tenon_body *body) {
  return body ? llvm::wrap(&unwrap(body)->builder) : nullptr;
}

} // extern "C"

} // namespace tenon::emit::api
