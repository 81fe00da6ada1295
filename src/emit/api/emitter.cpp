// The emitter and body handles of the C API.
#include "emit/api/emitter.h"

#include "abi/api/support.h"
#include "abi/model/triples.h"
#include "abi/source/methods.h"
#include "emit/api/front_end.h"
#include "emit/api/special_members.h"
#include "emit/core/module/types.h"
#include "emit/cxx/exceptions.h"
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
  if (!function.hasPersonalityFn())
    return;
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
  installCxxAbi(*this);
  enableUnwinding(module, UnwindingLanguage::Cxx);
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
  if (const abi::MaybeError error = abi::checkComplete(owner))
    fail(error->message);
  if (hasFailed_ || !checkedClasses_.insert(&owner).second)
    return !hasFailed_;
  if (!abi::isPlannable(owner))
    failAsNoted();
  for (const abi::Base &base : owner.record->bases)
    requireComplete(abi::classOf(*base.record));
  for (const abi::Field &field : owner.record->fields)
    if (const abi::Type &element = field.type->innermostElement();
        element.is(abi::TypeKind::Record))
      requireComplete(abi::classOf(*element.record));
  return !hasFailed_;
}

bool Emitter::requireConcrete(const abi::Class &owner) {
  if (requireComplete(owner) && abi::isAbstract(context.model, *owner.record))
    fail(quoted(owner.name) + " is abstract");
  return !hasFailed_;
}

const abi::Type *Emitter::modelType(const abi::SourceType &type) {
  abi::Result<const abi::Type *> lowered = abi::modelTypeOf(type);
  return lowered ? *lowered : fail(lowered.error().message);
}

const abi::Type *Emitter::objectType(const abi::SourceType &type) {
  const abi::Type *lowered = modelType(type);
  if (!lowered || !abi::isComplete(*lowered) ||
      (type.is(abi::SourceType::Kind::Array) && type.count == 0))
    return fail("no object has that type");
  const abi::Type &element = lowered->innermostElement();
  return !element.is(abi::TypeKind::Record) || requireComplete(abi::classOf(*element.record))
             ? lowered
             : nullptr;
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
  check(!emitter.context.isBroken(), "no check has failed within the caller's code");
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

tenon_emitter *tenon_emitter_create(tenon_context *handle, LLVMModuleRef module) {
  abi::Context *context = abi::unwrap(handle);
  return abi::guarded(context, [&]() -> tenon_emitter * {
    if (!module)
      return context->fail("the module is null");
    if (!adoptTarget(*context, *llvm::unwrap(module)))
      return nullptr;
    return reinterpret_cast<tenon_emitter *>(new Emitter(*context, *llvm::unwrap(module)));
  });
}

bool tenon_emitter_finish(tenon_emitter *handle) {
  return opening(handle).then([](Emitter &emitter) {
    if (emitter.openBodies != 0) {
      emitter.fail("the emitter cannot finish while a function is being defined");
      return;
    }
    while (!emitter.hasFailed() &&
           (defineImplicitMembers(emitter) || definePendingClassData(emitter.module))) {
    }
    if (emitter.module.get<UnwindRules>().usesFunclets)
      for (llvm::Value *function : emitter.touched)
        if (function && !emitter.hasFailed())
          addFuncletBundles(emitter, *llvm::cast<llvm::Function>(function));
    if (llvm::Function *load = objc::runtimeOf(emitter.module).finish())
      llvm::appendToGlobalCtors(emitter.module.ir, load, objc::loadPriority);
    emitter.isFinished = true;
  });
}

void tenon_emitter_destroy(tenon_emitter *emitter) {
  delete unwrap(emitter);
}

LLVMTypeRef tenon_emit_value_type(tenon_emitter *handle, const tenon_type *type) {
  return opening(handle, type).then([&](Emitter &emitter) {
    const abi::Type *lowered = emitter.modelType(*abi::unwrap(type));
    return lowered ? llvm::wrap(valueType(emitter.module, *lowered)) : nullptr;
  });
}

LLVMTypeRef tenon_emit_memory_type(tenon_emitter *handle, const tenon_type *type) {
  return opening(handle, type).then([&](Emitter &emitter) {
    const abi::Type *lowered = emitter.objectType(*abi::unwrap(type));
    return lowered ? llvm::wrap(memoryType(emitter.module, *lowered)) : nullptr;
  });
}

LLVMValueRef tenon_emit_type_info(tenon_emitter *handle, const tenon_type *typeHandle) {
  return opening(handle, typeHandle).then([&](Emitter &emitter) -> LLVMValueRef {
    const abi::SourceType &type = *abi::unwrap(typeHandle);
    if (type.mentionsTemplateParameter)
      return emitter.fail("a type that mentions a template parameter has no type_info");
    return llvm::wrap(
        cxxAbiOf(emitter.module)
            .types->typeInfo((type.isReference() ? *type.element : type).unqualified));
  });
}

LLVMBuilderRef tenon_body_builder(tenon_body *body) {
  return body ? llvm::wrap(&unwrap(body)->builder) : nullptr;
}

} // extern "C"

} // namespace tenon::emit::api
