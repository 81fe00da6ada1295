// Declaring and defining the functions of the C API.
#include "emit/api/functions.h"

#include "abi/api/support.h"
#include "emit/api/calls.h"
#include "emit/api/special_members.h"
#include "emit/api/symbols.h"
#include "emit/core/callee.h"
#include "emit/core/coercion.h"
#include "emit/core/scopes/stack.h"
#include "emit/core/structors.h"
#include "emit/core/thunks.h"
#include "emit/core/types.h"

namespace tenon::emit::api {

namespace {

using FunctionKind = abi::Function::Kind;
using Entry = std::pair<const abi::Function *, abi::Variant>;

struct ImplicitFunctions {
  llvm::DenseSet<Entry> known;
  std::vector<Entry> queue;
};

bool isStructor(const abi::Function &function) {
  return function.is(FunctionKind::Constructor) || function.is(FunctionKind::Destructor);
}

/// Each unit defines defaulted members for itself, and Microsoft's further destructors.
bool isImplicit(Emitter &emitter, const abi::Function &function, abi::Variant variant) {
  return isStructor(function) &&
         (function.isDefaulted || (emitter.isMicrosoft() && function.is(FunctionKind::Destructor) &&
                                   variant != abi::Variant::Base));
}

/// LLVM decorates the name of a C function itself, unless it starts with the escape.
std::string nameInModule(const abi::Function &function, abi::Variant variant) {
  std::string symbol = abi::symbolOf(function, variant);
  if (symbol.starts_with('?'))
    return symbol;
  if (llvm::is_contained(symbol, '@'))
    return "\01" + symbol;
  return function.context->model.target().isX86() ? symbol.substr(1) : symbol;
}

/// Finds or declares `name`. A table's stand-in, which lacks even `this`, is replaced.
llvm::GlobalValue *declareSymbol(Emitter &emitter, const CallLayout &layout, llvm::StringRef name) {
  llvm::GlobalValue *known = emitter.module.ir.getNamedValue(name);
  auto *standIn = llvm::dyn_cast_or_null<llvm::Function>(known);
  if (known && !(standIn && standIn->arg_empty() && layout.signature.isInstanceMethod))
    return known;
  llvm::Function *function = declareFunction(emitter.module, layout, name);
  if (standIn) {
    function->takeName(standIn);
    standIn->replaceAllUsesWith(function);
    standIn->eraseFromParent();
  }
  return function;
}

/// The empty function for a definition. Null after a failure.
llvm::Function *claimDefinition(Emitter &emitter, const CallLayout &layout, llvm::StringRef name,
                                bool isMergeable) {
  auto *function = llvm::dyn_cast<llvm::Function>(declareSymbol(emitter, layout, name));
  if (!function || !function->isDeclaration())
    return emitter.fail("'" + name + "' is already defined");
  if (function->getFunctionType() != layout.type)
    return emitter.fail("the module declares '" + name + "' with another type");
  function->setAttributes(layout.attributes);
  function->setCallingConv(layout.convention);
  function->setUWTableKind(llvm::UWTableKind::Default);
  // The lowest bit of an Itanium member pointer means that the method is virtual.
  if (layout.signature.isInstanceMethod)
    function->setAlignment(llvm::Align(2));
  if (isMergeable)
    applyTraits(*function, {});
  return function;
}

void receiveParameters(Body &body, const abi::EntryPoint &entry, const CallLayout &layout) {
  Frame &frame = body.get<Frame>();
  llvm::SmallVector<std::pair<const abi::Class *, Address>, 2> owned;
  for (auto [index, role] : llvm::enumerate(entry.roles)) {
    Operand value = receiveParameter(body, layout, index);
    if (role == abi::Role::This) {
      auto offset = static_cast<int64_t>(abi::thisOffsetOf(*frame.function, frame.variant));
      frame.object = {displace(body, value.scalar, -offset),
                      llvm::Align(frame.function->owner->record->layout.nonVirtualAlignment)};
    } else if (role != abi::Role::Declared) {
      frame.hidden = value.scalar;
    } else {
      frame.parameters.push_back(value.scalar ? value.scalar : value.memory.pointer);
      const abi::Record *record = entry.signature.parameters[index]->record;
      if (!value.scalar && record && record->facts.isDestroyedByCallee)
        owned.emplace_back(&abi::classOf(*record), value.memory);
    }
  }
  // Microsoft's callees destroy their parameters from left to right.
  for (auto [owner, object] : llvm::reverse(owned))
    pushDestruction(body, *owner, object, RunsOn::ExitAndUnwind);
}

void prepareResult(Body &body, const CallLayout &layout) {
  Frame &frame = body.get<Frame>();
  const abi::Type &type = *layout.signature.result;
  if (type.is(abi::TypeKind::Void) || isStructor(*frame.function))
    return;
  frame.resultType = &type;
  if (!livesInMemory(type)) {
    frame.result = body.allocate(valueType(body.module, type), "result");
    return;
  }
  frame.result = receiveResultAddress(body, layout);
  if (!frame.result)
    frame.result =
        body.allocate(memoryType(body.module, type), llvm::Align(type.alignment), "result");
}

Operand resultOfFrame(Body &body, const CallLayout &layout) {
  const Frame &frame = body.get<Frame>();
  if (!frame.resultType)
    return layout.type->getReturnType()->isVoidTy() ? Operand() : Operand(frame.object.pointer);
  if (livesInMemory(*frame.resultType))
    return frame.result;
  return frame.result.load(body.builder, valueType(body.module, *frame.resultType));
}

void defineSlotThunk(Emitter &emitter, const SlotFunction &slot) {
  const abi::Function &method = abi::functionOf(*slot.method);
  abi::Variant variant = variantInSlot(emitter, slot);
  std::string name = emitter.symbols->functionName(slot);
  const llvm::GlobalValue *known = emitter.module.ir.getNamedValue(name);
  std::optional<abi::EntryPoint> entry = entryPoint(emitter, method, variant);
  if (!entry || (known && !known->isDeclaration()))
    return;
  const CallLayout &layout = layOutCall(emitter.module, entry->signature);
  if (forwardsByTailCall(layout) && !slot.thunk.returnAdjustment.isEmpty()) {
    emitter.fail(layout.signature.isVariadic
                     ? "no thunk can adjust the result of the variadic " + quoted(method.name)
                     : "no thunk can adjust the result of " + quoted(method.name) +
                           ", whose arguments are built in place");
    return;
  }
  llvm::Constant *target = addressOf(emitter, method, variant);
  llvm::Function *thunk = claimDefinition(emitter, layout, name, true);
  if (!thunk || !target)
    return;
  // Other units may expect a thunk to come with its method.
  if (emitter.defined.contains(&method) && !method.isInline)
    thunk->setLinkage(llvm::GlobalValue::WeakODRLinkage);
  defineThunk(emitter.module, *thunk, layout, target, slot.thunk);
}

/// Asks for what the ABI defines along with a virtual method.
void requireCompanions(Emitter &emitter, const abi::Function &function) {
  if (!function.method || emitter.hasFailed())
    return;
  if (!emitter.isMicrosoft() && function.owner->record->keyFunction == function.method)
    emitter.tables->require(*function.owner->record);
  std::vector<SlotFunction> &queue = emitter.module.get<NeededFunctions>().queue;
  for (const abi::Thunk &thunk : thunksDefinedWith(emitter.module, *function.method)) {
    queue.push_back({function.method, false, thunk});
    if (function.is(FunctionKind::Destructor))
      queue.push_back({function.method, true, thunk});
  }
}

bool defineFunction(tenon_emitter *handle, const tenon_function *functionHandle,
                    LLVMBuilderRef builderHandle, const UserCode &user) {
  Emitter *emitter = open(handle, functionHandle);
  if (!emitter)
    return false;
  const abi::Function &function = *abi::unwrap(functionHandle);
  if (!builderHandle || &llvm::unwrap(builderHandle)->getContext() != &emitter->module.context)
    emitter->fail("the builder is null, or of another LLVM context");
  else if (!function.isUserProvided())
    emitter->fail(quoted(function.name) + " is defaulted or deleted");
  else if (user.initializer && !function.is(FunctionKind::Constructor))
    emitter->fail(quoted(function.name) + " is not a constructor");
  else if (function.hasThis())
    emitter->requireComplete(*function.owner);
  if (emitter->hasFailed())
    return false;

  llvm::IRBuilder<> &builder = *llvm::unwrap(builderHandle);
  emitter->defined.insert(&function);
  if (isStructor(function))
    defineStructor(*emitter, function, builder, user);
  else
    defineVariant(*emitter, function, abi::Variant::Complete, builder,
                  [&](Body &body) { body.run(user.code, user.data); });
  requireCompanions(*emitter, function);
  return !emitter->hasFailed();
}

/// Null, after a failure, in a function of the caller's own.
Frame *frameOf(tenon_body *handle) {
  Body *body = open(handle);
  if (body && !body->get<Frame>().function)
    return body->emitter.fail("'" + body->ir.getName() + "' was not defined by tenon_emit_define");
  return body ? &body->get<Frame>() : nullptr;
}

bool storeResult(Body &body, const Frame &frame, LLVMValueRef value) {
  const abi::Type *type = frame.resultType;
  if (!type) {
    if (value)
      body.emitter.fail(quoted(frame.function->name) + " returns nothing");
  } else if (!livesInMemory(*type)) {
    if (llvm::Value *scalar = body.take(value, valueType(body.module, *type), "the result"))
      frame.result.store(body.builder, scalar);
  } else if (value && llvm::unwrap(value) != frame.result.pointer) {
    const Address source = {body.take(value, body.module.pointerType(), "the result's address"),
                            llvm::Align(type->alignment)};
    if (!isCopiedAsBytes(*type))
      body.emitter.fail("a result that is not trivially copyable must be built in place");
    else if (source)
      body.builder.CreateMemCpy(frame.result.pointer, frame.result.alignment, source.pointer,
                                source.alignment, type->size);
  }
  return !body.emitter.hasFailed();
}

} // namespace

abi::Variant actualVariant(Emitter &emitter, const abi::Function &function, abi::Variant wanted) {
  if (!emitter.isMicrosoft())
    return wanted;
  if (function.is(FunctionKind::Constructor) && wanted == abi::Variant::Base)
    return abi::Variant::Complete;
  if (function.is(FunctionKind::Destructor) && wanted == abi::Variant::Complete &&
      function.owner->record->layout.virtualBases.empty())
    return abi::Variant::Base;
  return wanted;
}

std::optional<abi::EntryPoint> entryPoint(Emitter &emitter, const abi::Function &function,
                                          abi::Variant variant, abi::Types extra) {
  if (function.isDeleted)
    emitter.fail(quoted(function.name) + " is deleted");
  if (emitter.hasFailed() || (function.hasThis() && !emitter.requireComplete(*function.owner)))
    return std::nullopt;
  abi::Result<abi::EntryPoint> entry = abi::entryPointOf(function, variant, extra);
  if (entry)
    return *entry;
  emitter.fail(entry.error().message);
  return std::nullopt;
}

llvm::Constant *addressOf(Emitter &emitter, const abi::Function &function, abi::Variant variant) {
  variant = actualVariant(emitter, function, variant);
  std::optional<abi::EntryPoint> entry = entryPoint(emitter, function, variant);
  if (!entry)
    return nullptr;
  auto &implicit = emitter.module.get<ImplicitFunctions>();
  if (isImplicit(emitter, function, variant) && implicit.known.insert({&function, variant}).second)
    implicit.queue.emplace_back(&function, variant);
  return declareSymbol(emitter, layOutCall(emitter.module, entry->signature),
                       nameInModule(function, variant));
}

void defineVariant(Emitter &emitter, const abi::Function &function, abi::Variant variant,
                   llvm::IRBuilder<> &builder, llvm::function_ref<void(Body &)> emitCode) {
  std::optional<abi::EntryPoint> entry = entryPoint(emitter, function, variant);
  if (!entry)
    return;
  const CallLayout &layout = layOutCall(emitter.module, entry->signature);
  llvm::Function *ir = claimDefinition(emitter, layout, nameInModule(function, variant),
                                       function.isInline || isImplicit(emitter, function, variant));
  if (!ir)
    return;

  llvm::IRBuilderBase::InsertPointGuard restore(builder);
  builder.SetCurrentDebugLocation({});
  ++emitter.module.get<OpenBodies>().count;
  Body body(emitter, *ir, builder);
  Frame &frame = body.get<Frame>();
  frame.function = &function;
  frame.variant = variant;
  frame.exit = body.scopes().makeLabel("return");
  prepareResult(body, layout);
  {
    BlockScope scope(body);
    if (function.type->traits.isNoexcept)
      body.scopes().stack().pushTerminate();
    receiveParameters(body, *entry, layout);
    emitCode(body);
    // Only a class result can have been given without tenon_emit_return.
    if (frame.resultType && !livesInMemory(*frame.resultType))
      emitTrap(body);
  }
  body.scopes().place(frame.exit);
  emitReturn(body, layout, resultOfFrame(body, layout));
  body.finish();
  --emitter.module.get<OpenBodies>().count;
  if (emitter.isMicrosoft() && ir->hasPersonalityFn())
    emitter.functionsWithFunclets.emplace_back(ir);
}

bool definePendingFunctions(Emitter &emitter) {
  std::vector<SlotFunction> slots = std::exchange(emitter.module.get<NeededFunctions>().queue, {});
  for (const SlotFunction &slot : slots) {
    if (slot.thunk.isEmpty())
      addressOf(emitter, abi::functionOf(*slot.method), variantInSlot(emitter, slot));
    else
      defineSlotThunk(emitter, slot);
  }
  std::vector<Entry> members = std::exchange(emitter.module.get<ImplicitFunctions>().queue, {});
  llvm::IRBuilder<> builder(emitter.module.context);
  for (auto [function, variant] : members)
    defineStructorVariant(emitter, *function, variant, builder, {});
  return !slots.empty() || !members.empty();
}

extern "C" {

LLVMValueRef tenon_emit_function_address(tenon_emitter *handle, const tenon_function *function,
                                         tenon_variant variant) {
  Emitter *emitter = open(handle, function);
  if (emitter && static_cast<unsigned>(variant) > TENON_VECTOR_DELETING)
    return emitter->fail("there is no such variant");
  return emitter ? llvm::wrap(addressOf(*emitter, *abi::unwrap(function), abi::Variant(variant)))
                 : nullptr;
}

bool tenon_emit_define(tenon_emitter *emitter, const tenon_function *function,
                       LLVMBuilderRef builder, tenon_code code, void *data) {
  return defineFunction(emitter, function, builder, {nullptr, code, data});
}

bool tenon_emit_define_constructor(tenon_emitter *emitter, const tenon_function *constructor,
                                   LLVMBuilderRef builder, tenon_initializer initializer,
                                   tenon_code code, void *data) {
  return defineFunction(emitter, constructor, builder, {initializer, code, data});
}

bool tenon_emit_inline(tenon_emitter *handle, LLVMBuilderRef builder, tenon_code code, void *data) {
  Emitter *emitter = open(handle);
  if (!emitter)
    return false;
  llvm::BasicBlock *block = builder ? llvm::unwrap(builder)->GetInsertBlock() : nullptr;
  if (!block || !block->getParent() || block->getModule() != &emitter->module.ir) {
    emitter->fail("the builder is not in a function of the module");
    return false;
  }
  llvm::Function &ir = *block->getParent();
  llvm::Constant *personality = ir.hasPersonalityFn() ? ir.getPersonalityFn() : nullptr;
  ++emitter->module.get<OpenBodies>().count;
  Body body(*emitter, ir, *llvm::unwrap(builder));
  if (body.resume())
    body.runInScope(code, data);
  body.finish();
  --emitter->module.get<OpenBodies>().count;
  if (personality && personality != ir.getPersonalityFn())
    emitter->fail("'" + ir.getName() + "' has a personality that is not C++'s");
  std::vector<llvm::WeakVH> &noted = emitter->functionsWithFunclets;
  if (emitter->isMicrosoft() && ir.hasPersonalityFn() && (noted.empty() || noted.back() != &ir))
    noted.emplace_back(&ir);
  return !emitter->hasFailed();
}

LLVMValueRef tenon_body_this(tenon_body *body) {
  const Frame *frame = frameOf(body);
  if (frame && !frame->object)
    return unwrap(body)->emitter.fail(quoted(frame->function->name) + " has no 'this'");
  return frame ? llvm::wrap(frame->object.pointer) : nullptr;
}

LLVMValueRef tenon_body_parameter(tenon_body *body, size_t index) {
  const Frame *frame = frameOf(body);
  if (frame && index >= frame->parameters.size())
    return unwrap(body)->emitter.fail(quoted(frame->function->name) + " has no parameter " +
                                      llvm::Twine(index));
  return frame ? llvm::wrap(frame->parameters[index]) : nullptr;
}

LLVMValueRef tenon_body_result(tenon_body *body) {
  const Frame *frame = frameOf(body);
  if (frame && !(frame->resultType && livesInMemory(*frame->resultType)))
    return unwrap(body)->emitter.fail(quoted(frame->function->name) + " does not return a class");
  return frame ? llvm::wrap(frame->result.pointer) : nullptr;
}

bool tenon_emit_return(tenon_body *handle, LLVMValueRef value) {
  const Frame *frame = frameOf(handle);
  if (!frame)
    return false;
  Body &body = *unwrap(handle);
  if (body.openCleanups != 0)
    body.emitter.fail("a cleanup cannot return");
  if (body.emitter.hasFailed() || !storeResult(body, *frame, value))
    return false;
  body.scopes().jump(frame->exit);
  return true;
}

} // extern "C"

} // namespace tenon::emit::api
