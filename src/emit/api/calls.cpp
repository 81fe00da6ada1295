// Calls through the C API.
#include "emit/api/calls.h"

#include "emit/api/functions.h"
#include "emit/api/special_members.h"
#include "emit/core/call_builder.h"
#include "emit/core/coercion.h"
#include "emit/core/structors.h"
#include "emit/core/types.h"
#include "emit/core/virtual_calls.h"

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
    return body.scopes().push(
        {RunsOn::Unwind,
         {object.pointer},
         [&body, owner = argument.owner, alignment = object.alignment](auto operands, bool) {
           destroyObject(body, *owner, {operands[0], alignment});
         }});
  };
  llvm::SmallVector<CleanupId, 2> guards;
  for (const OwnedArgument &argument : arguments)
    guards.push_back(guard(argument, argument.object));
  for (auto [argument, current] : llvm::zip(arguments, guards)) {
    if (!call.mustBuildInPlace(argument.position))
      continue;
    const Address slot = call.argumentSlot(argument.position);
    constructObject(body, moveConstructorOf(body.emitter, *argument.owner), slot,
                    llvm::wrap(argument.object.pointer));
    body.scopes().dismiss(std::exchange(current, guard(argument, slot)));
    destroyObject(body, *argument.owner, argument.object);
  }
  for (const CleanupId cleanup : guards)
    body.scopes().dismiss(cleanup);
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
  if (!object)
    return;
  if (isCopiedAsBytes(type) && !call.mustBuildInPlace(position)) {
    call.setArgument(position, object);
    return;
  }
  call.giveArgument(position, object);
  if (type.record->facts.isDestroyedByCallee)
    owned.push_back({position, &abi::classOf(*type.record), object});
  else
    pushDestruction(body, abi::classOf(*type.record), object, RunsOn::ExitAndUnwind);
}

/// `values.object` is what the callee expects as `this`.
llvm::Value *emitCall(Body &body, const abi::EntryPoint &entry, llvm::Value *callee,
                      const CallValues &values, bool mayThrow, const llvm::Twine &name) {
  BlockScope argumentsLive(body);
  const CallLayout &layout = layOutCall(body.module, entry.signature);
  CallBuilder call(body, layout);
  llvm::SmallVector<OwnedArgument, 2> owned;
  size_t declared = 0;
  for (auto [position, role] : llvm::enumerate(entry.roles)) {
    if (role != abi::Role::Declared) {
      call.setArgument(position, role == abi::Role::This ? values.object.pointer : values.hidden);
      continue;
    }
    passDeclared(body, call, position, *entry.signature.parameters[position],
                 values.arguments[declared], "argument " + llvm::Twine(declared) + " of " + name,
                 owned);
    ++declared;
  }

  CallBuilder::Options options;
  options.mayThrow = mayThrow;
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

  Operand result = call.finish(callee, options);
  if (result.scalar || result.memory)
    return result.scalar ? result.scalar : result.memory.pointer;
  return call.instruction();
}

std::optional<abi::EntryPoint> entryForCall(Body &body, const abi::Function &function,
                                            abi::Variant variant, const CallValues &values) {
  ExtraTypes extra = extraTypesOf(body, *function.type, values.arguments, quoted(function.name));
  return entryPoint(body.emitter, function, variant, extra);
}

LLVMValueRef callFromUser(tenon_body *handle, const tenon_function *functionHandle,
                          LLVMValueRef object, const LLVMValueRef *arguments, size_t count,
                          LLVMValueRef result, bool dispatches) {
  Body *body = open(handle, functionHandle);
  auto given = body ? takeArguments(*body, arguments, count) : std::nullopt;
  if (!given)
    return nullptr;
  const abi::Function &function = *abi::unwrap(functionHandle);
  if (function.is(abi::Function::Kind::Constructor) || function.is(abi::Function::Kind::Destructor))
    return body->emitter.fail("constructors and destructors have functions of their own");
  if (object && !function.hasThis())
    return body->emitter.fail(quoted(function.name) + " has no 'this'");

  CallValues values = {.arguments = *given, .result = result};
  if (function.hasThis())
    values.object = body->takeObject(object, *function.owner);
  auto call = dispatches && function.method ? callVirtually : callDirectly;
  return llvm::wrap(call(*body, function, abi::Variant::Complete, values));
}

} // namespace

llvm::Value *callDirectly(Body &body, const abi::Function &function, abi::Variant variant,
                          const CallValues &values) {
  variant = actualVariant(body.emitter, function, variant);
  std::optional<abi::EntryPoint> entry = entryForCall(body, function, variant, values);
  if (!entry)
    return nullptr;
  CallValues adjusted = values;
  if (function.hasThis())
    adjusted.object.pointer = displace(body, values.object.pointer,
                                       static_cast<int64_t>(abi::thisOffsetOf(function, variant)));
  return emitCall(body, *entry, addressOf(body.emitter, function, variant), adjusted,
                  !function.type->traits.isNoexcept, quoted(function.name));
}

llvm::Value *callVirtually(Body &body, const abi::Function &function, abi::Variant variant,
                           const CallValues &values) {
  std::optional<abi::EntryPoint> entry = entryForCall(body, function, variant, values);
  if (!entry)
    return nullptr;
  const BoundMethod bound =
      findVirtualMethod(body, values.object, *function.method, variant == abi::Variant::Deleting);
  CallValues adjusted = values;
  adjusted.object.pointer = bound.thisPointer;
  return emitCall(body, *entry, bound.callee, adjusted, !function.type->traits.isNoexcept,
                  quoted(function.name));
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
  return callFromUser(body, function, object, arguments, count, result, true);
}

LLVMValueRef tenon_emit_call_direct(tenon_body *body, const tenon_function *function,
                                    LLVMValueRef object, const LLVMValueRef *arguments,
                                    size_t count, LLVMValueRef result) {
  return callFromUser(body, function, object, arguments, count, result, false);
}

LLVMValueRef tenon_emit_call_pointer(tenon_body *handle, const tenon_type *function_type,
                                     LLVMValueRef pointer, const LLVMValueRef *arguments,
                                     size_t count, LLVMValueRef result) {
  Body *body = open(handle, function_type);
  auto given = body ? takeArguments(*body, arguments, count) : std::nullopt;
  if (!given)
    return nullptr;
  const abi::SourceType &type = *abi::unwrap(function_type);
  if (!type.is(abi::SourceType::Kind::Function))
    return body->emitter.fail("the type of a callee must be a function type");
  llvm::Value *callee = body->take(pointer, body->module.pointerType(), "the callee");
  abi::Result<abi::EntryPoint> entry =
      abi::entryPointOf(type, extraTypesOf(*body, type, *given, "the callee"));
  if (!entry)
    body->emitter.fail(entry.error().message);
  if (body->emitter.hasFailed())
    return nullptr;
  return llvm::wrap(emitCall(*body, *entry, callee, {.arguments = *given, .result = result},
                             !type.traits.isNoexcept, "the callee"));
}

} // extern "C"

} // namespace tenon::emit::api
