// Calls through the C API.
#include "emit/api/calls.h"

#include "abi/source/methods.h"
#include "emit/api/functions.h"
#include "emit/api/implicit_members.h"
#include "emit/core/call/call_builder.h"
#include "emit/core/call/coercion.h"
#include "emit/core/module/types.h"
#include "emit/cxx/destruction.h"
#include "emit/cxx/methods.h"

namespace tenon::emit::api {

namespace {

using ExtraTypes = llvm::SmallVector<const abi::SourceType *, 4>;

std::optional<abi::Builtin> promotedTypeOf(llvm::Type *type) {
  if (type->isIntegerTy(32))
    return abi::Builtin::Int;
  if (type->isIntegerTy(64))
    return abi::Builtin::LongLong;
  if (type->isDoubleTy())
    return abi::Builtin::Double;
  // It travels as any pointer does.
  if (type->isPointerTy())
    return abi::Builtin::NullPointer;
  return std::nullopt;
}

/// Checks the number of arguments, and finds the types of those that match the `...`.
ExtraTypes extraTypesOf(Body &body, const abi::SourceType &type,
                        llvm::ArrayRef<LLVMValueRef> arguments, const llvm::Twine &callee) {
  size_t declared = type.parameters.size();
  if (arguments.size() < declared || (arguments.size() > declared && !type.traits.isVariadic)) {
    body.emitter.fail(callee + " takes " + llvm::Twine(declared) + " arguments, not " +
                      llvm::Twine(arguments.size()));
    return {};
  }
  ExtraTypes extra;
  for (LLVMValueRef argument : arguments.drop_front(declared)) {
    auto builtin = argument ? promotedTypeOf(llvm::unwrap(argument)->getType()) : std::nullopt;
    if (builtin)
      extra.push_back(&abi::builtinType(body.emitter.context, *builtin));
    else
      body.emitter.fail("an argument for the '...' of " + callee +
                        " is not an i32, an i64, a double or a pointer");
  }
  return extra;
}

/// An argument of class type that passes to the callee.
struct OwnedArgument {
  unsigned position;
  const abi::Class *owner;
  Address object;
};

/// The caller's objects are not where the callee needs them, so each is moved there, and then
/// destroyed. If that throws, so is every argument that the callee would have destroyed.
void moveIntoPlaces(Body &body, CallBuilder &call, llvm::ArrayRef<OwnedArgument> arguments) {
  const auto guard = [&](const OwnedArgument &argument, Address object) {
    const abi::Type *type = argument.owner->record->type;
    return needsDestruction(*type) ? std::optional(body.scopes().push(
                                         destructionOf(body, {object, type}, RunsOn::Unwind)))
                                   : std::nullopt;
  };
  const auto dismiss = [&](std::optional<CleanupId> cleanup) {
    if (cleanup)
      body.scopes().dismiss(*cleanup);
  };
  llvm::SmallVector<std::optional<CleanupId>, 2> guards;
  for (const OwnedArgument &argument : arguments)
    guards.push_back(guard(argument, argument.object));
  for (auto [argument, current] : llvm::zip(arguments, guards)) {
    if (!call.mustBuildInPlace(argument.position))
      continue;
    const Address slot = call.argumentSlot(argument.position);
    constructObject(body, moveConstructorOf(body.emitter, *argument.owner, {}), slot,
                    llvm::wrap(argument.object.pointer));
    dismiss(std::exchange(current, guard(argument, slot)));
    destroy(body, {argument.object, argument.owner->record->type});
  }
  llvm::for_each(guards, dismiss);
}

void passDeclared(Body &body, CallBuilder &call, unsigned position, const abi::Type &type,
                  LLVMValueRef argument, const llvm::Twine &role,
                  llvm::SmallVectorImpl<OwnedArgument> &owned) {
  if (!livesInMemory(type)) {
    call.setArgument(position, body.take(argument, valueType(body.module, type), role));
    return;
  }
  Address object = {body.take(argument, body.module.pointerType(), role),
                    llvm::Align(type.alignment)};
  if (!object ||
      (type.is(abi::TypeKind::Record) && !body.emitter.requireComplete(abi::classOf(*type.record))))
    return;
  if (isCopiedAsBytes(type) && !call.mustBuildInPlace(position)) {
    call.setArgument(position, object);
    return;
  }
  call.giveArgument(position, object);
  if (type.record->facts.isDestroyedByCallee)
    owned.push_back({position, &abi::classOf(*type.record), object});
  else if (needsDestruction(type))
    body.scopes().push(destructionOf(body, {object, &type}));
}

llvm::Value *emitCall(Body &body, const abi::SourceType &type, const abi::EntryPoint &entry,
                      BoundMethod bound, HiddenArgument hidden, const CallValues &values,
                      const llvm::Twine &name) {
  BlockScope argumentsLive(body);
  const CallLayout &layout = layOutCall(body.module, entry.signature);
  CallBuilder call(body, layout);
  llvm::SmallVector<OwnedArgument, 2> owned;
  size_t declared = 0;
  for (auto [position, role] : llvm::enumerate(entry.roles)) {
    if (role != abi::Role::Declared) {
      call.setArgument(position,
                       role == abi::Role::This ? bound.thisPointer : hidden.valueFor(role));
      continue;
    }
    passDeclared(body, call, position, *entry.signature.parameters[position],
                 values.arguments[declared], "argument " + llvm::Twine(declared) + " of " + name,
                 owned);
    ++declared;
  }

  CallBuilder::Options options;
  options.mayThrow = !type.traits.isNoexcept;
  const abi::Type &resultType = *entry.signature.result;
  if (values.result && livesInMemory(resultType))
    options.result = {body.take(values.result, body.module.pointerType(), "the result's storage"),
                      llvm::Align(resultType.alignment)};
  else if (values.result)
    body.emitter.fail(name + " does not return a class");
  if (layout.plan.buildsInPlace && !body.emitter.hasFailed())
    moveIntoPlaces(body, call, owned);
  if (body.emitter.hasFailed())
    return nullptr;

  Operand result = call.finish(bound.callee, options);
  if (result.scalar || result.memory)
    return result.scalar ? result.scalar : result.memory.pointer;
  return call.instruction();
}

enum class Binding : uint8_t { AsDeclared, Direct };

LLVMValueRef callFromUser(tenon_body *handle, const tenon_function *functionHandle,
                          LLVMValueRef pointer, const LLVMValueRef *arguments, size_t count,
                          LLVMValueRef result, Binding binding) {
  return opening(handle, functionHandle).then([&](Body &body) -> LLVMValueRef {
    const abi::Function &function = *abi::unwrap(functionHandle);
    const auto given = takeArguments(body, arguments, count);
    if (isStructor(function))
      body.emitter.fail("constructors and destructors have functions of their own");
    if (pointer && !function.hasThis())
      body.emitter.fail(quoted(function.name) + " has no 'this'");
    const Address object =
        function.hasThis() ? body.takeObject(pointer, *function.owner) : Address();
    if (!given || body.emitter.hasFailed())
      return nullptr;
    constexpr abi::Variant variant = abi::Variant::Complete;
    BoundMethod bound;
    if (function.method && binding == Binding::AsDeclared)
      bound = cxxAbiOf(body.module).dispatch->findMethod(body, object, *function.method, variant);
    else if (object)
      bound.thisPointer =
          thisFor(body, object, abi::thisOffsetOf(body.module.model, function.method, variant));
    return llvm::wrap(callFunction(body, function, {variant, {}}, bound, {*given, result}));
  });
}

} // namespace

llvm::Value *callFunction(Body &body, const abi::Function &function, const StructorCall &plan,
                          BoundMethod bound, const CallValues &values) {
  if (!needsNoDefaults(body.emitter, function, values.arguments.size()))
    return nullptr;
  const std::string name = quoted(function.name);
  const std::optional<abi::EntryPoint> entry =
      entryPoint(body.emitter, function, plan.variant,
                 extraTypesOf(body, *function.type, values.arguments, name));
  if (!entry)
    return nullptr;
  if (!bound.callee)
    bound.callee = addressOf(body.emitter, function, plan.variant);
  return emitCall(body, *function.type, *entry, bound, plan.hidden, values, name);
}

llvm::Value *callThrough(Body &body, const abi::SourceType &type, BoundMethod bound,
                         const CallValues &values) {
  const ExtraTypes extra = extraTypesOf(body, type, values.arguments, "the callee");
  const std::optional<abi::EntryPoint> entry =
      callable(body.emitter, bound.thisPointer ? abi::methodEntryPointOf(type, extra)
                                               : abi::entryPointOf(type, extra));
  return !entry || body.emitter.hasFailed()
             ? nullptr
             : emitCall(body, type, *entry, bound, {}, values, "the callee");
}

void constructObject(Body &body, const abi::Function &constructor, Address storage,
                     llvm::ArrayRef<LLVMValueRef> arguments) {
  const abi::Record &record = *constructor.owner->record;
  if (!body.emitter.requireConcrete(*constructor.owner))
    return;
  callFunction(body, constructor,
               planCallForCompleteObject(body, record, abi::Structor::Kind::Constructor),
               {nullptr, storage.pointer}, {arguments});
}

std::optional<llvm::ArrayRef<LLVMValueRef>> takeArguments(Body &body, const LLVMValueRef *arguments,
                                                          size_t count) {
  if (arguments || count == 0)
    return llvm::ArrayRef(arguments, count);
  body.emitter.fail("the array of arguments is null");
  return std::nullopt;
}

extern "C" {

LLVMValueRef tenon_emit_call(tenon_body *body, const tenon_function *function, LLVMValueRef object,
                             const LLVMValueRef *arguments, size_t count, LLVMValueRef result) {
  return callFromUser(body, function, object, arguments, count, result, Binding::AsDeclared);
}

LLVMValueRef tenon_emit_call_direct(tenon_body *body, const tenon_function *function,
                                    LLVMValueRef object, const LLVMValueRef *arguments,
                                    size_t count, LLVMValueRef result) {
  return callFromUser(body, function, object, arguments, count, result, Binding::Direct);
}

LLVMValueRef tenon_emit_call_pointer(tenon_body *handle, const tenon_type *function_type,
                                     LLVMValueRef pointer, const LLVMValueRef *arguments,
                                     size_t count, LLVMValueRef result) {
  return opening(handle, function_type).then([&](Body &body) -> LLVMValueRef {
    const abi::SourceType &type = *abi::unwrap(function_type);
    const auto given = takeArguments(body, arguments, count);
    if (!given || !type.is(abi::SourceType::Kind::Function))
      return body.emitter.fail("the type of a callee must be a function type");
    llvm::Value *callee = body.take(pointer, body.module.pointerType(), "the callee");
    return llvm::wrap(callThrough(body, type, {callee, nullptr}, {*given, result}));
  });
}

} // extern "C"

} // namespace tenon::emit::api
