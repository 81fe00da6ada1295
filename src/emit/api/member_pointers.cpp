// Pointers to members in the C API.
#include "emit/api/calls.h"
#include "emit/api/functions.h"
#include "emit/core/module/types.h"

namespace tenon::emit::api {
namespace {

/// A type of member pointer.
struct PointerType {
  const abi::SourceType &source;
  const abi::Type &model;
};

/// Empty after a failure.
std::optional<PointerType> takePointerType(Emitter &emitter, const abi::SourceType &type) {
  if (!type.is(abi::SourceType::Kind::MemberPointer))
    emitter.fail("the type is not a member pointer");
  else if (const abi::Type *model = emitter.modelType(type))
    return PointerType{type, *model};
  return std::nullopt;
}

/// That of `&Class::member`, for a member of `type` that `owner` declares.
std::optional<PointerType> pointerTypeTo(Emitter &emitter, const abi::Class &owner,
                                         const abi::SourceType &type) {
  if (!emitter.requireComplete(owner))
    return std::nullopt;
  const abi::Result<const abi::SourceType *> pointer = abi::memberPointerType(owner, type);
  if (pointer)
    return takePointerType(emitter, **pointer);
  emitter.fail(pointer.error().message);
  return std::nullopt;
}

MemberPointers &memberPointersOf(Emitter &emitter) {
  return *cxxAbiOf(emitter.module).memberPointers;
}

/// The operands of `object.*pointer`.
struct Application {
  PointerType type;
  llvm::Value *object;
  llvm::Value *pointer;
};

/// Empty after a failure.
std::optional<Application> takeApplication(Body &body, const tenon_type *typeHandle,
                                           abi::TypeKind wanted, LLVMValueRef object,
                                           LLVMValueRef pointer) {
  const std::optional<PointerType> type = takePointerType(body.emitter, *abi::unwrap(typeHandle));
  if (!type)
    return std::nullopt;
  if (!type->model.is(wanted))
    body.emitter.fail(wanted == abi::TypeKind::MethodPointer
                          ? "the member pointer does not point to a method"
                          : "the member pointer does not point to a field");
  const Application application{
      *type, body.takeObject(object, *type->source.owner).pointer,
      body.take(pointer, valueType(body.module, type->model), "the member pointer")};
  return body.emitter.hasFailed() ? std::nullopt : std::optional(application);
}

} // namespace

extern "C" {

LLVMValueRef tenon_emit_null_member_pointer(tenon_emitter *handle, const tenon_type *typeHandle) {
  return opening(handle, typeHandle).then([&](Emitter &emitter) {
    const auto type = takePointerType(emitter, *abi::unwrap(typeHandle));
    return type ? llvm::wrap(memberPointersOf(emitter).null(type->model)) : nullptr;
  });
}

LLVMValueRef tenon_emit_field_pointer(tenon_emitter *handle, const tenon_field *fieldHandle) {
  return opening(handle, fieldHandle).then([&](Emitter &emitter) -> LLVMValueRef {
    const abi::DataMember &member = *abi::unwrap(fieldHandle);
    const auto type = pointerTypeTo(emitter, *member.owner, *member.type);
    if (!type)
      return nullptr;
    const abi::Field &field = member.owner->record->fields[member.index];
    if (field.isBitField())
      return emitter.fail("nothing can point to the bit-field '" + member.name + "'");
    return llvm::wrap(memberPointersOf(emitter).toField(type->model, field.offset()));
  });
}

LLVMValueRef tenon_emit_method_pointer(tenon_emitter *handle, const tenon_function *method) {
  return opening(handle, method).then([&](Emitter &emitter) -> LLVMValueRef {
    const abi::Function &function = *abi::unwrap(method);
    if (!function.hasThis() || isStructor(function))
      return emitter.fail("a member pointer cannot point to " + quoted(function.name));
    const auto type = pointerTypeTo(emitter, *function.owner, *function.type);
    if (!type)
      return nullptr;
    MemberPointers &pointers = memberPointersOf(emitter);
    if (function.method)
      return llvm::wrap(pointers.toVirtualMethod(type->model, *function.method));
    llvm::Constant *address = addressOf(emitter, function, abi::Variant::Complete);
    return address ? llvm::wrap(pointers.toFunction(type->model, address)) : nullptr;
  });
}

LLVMValueRef tenon_emit_member_pointer_is_set(tenon_body *handle, const tenon_type *typeHandle,
                                              LLVMValueRef pointer) {
  return opening(handle, typeHandle).then([&](Body &body) -> LLVMValueRef {
    const auto type = takePointerType(body.emitter, *abi::unwrap(typeHandle));
    if (!type)
      return nullptr;
    llvm::Value *value =
        body.take(pointer, valueType(body.module, type->model), "the member pointer");
    return value ? llvm::wrap(memberPointersOf(body.emitter).isSet(body, value, type->model))
                 : nullptr;
  });
}

LLVMValueRef tenon_emit_member_address(tenon_body *handle, const tenon_type *type,
                                       LLVMValueRef object, LLVMValueRef pointer) {
  return opening(handle, type).then([&](Body &body) -> LLVMValueRef {
    const auto given =
        takeApplication(body, type, abi::TypeKind::DataMemberPointer, object, pointer);
    if (!given)
      return nullptr;
    return llvm::wrap(memberPointersOf(body.emitter)
                          .fieldAddress(body, given->object, given->pointer, given->type.model));
  });
}

LLVMValueRef tenon_emit_call_member_pointer(tenon_body *handle, const tenon_type *type,
                                            LLVMValueRef object, LLVMValueRef pointer,
                                            const LLVMValueRef *arguments, size_t count,
                                            LLVMValueRef result) {
  return opening(handle, type).then([&](Body &body) -> LLVMValueRef {
    const auto given = takeApplication(body, type, abi::TypeKind::MethodPointer, object, pointer);
    const auto values = takeArguments(body, arguments, count);
    if (!given || !values)
      return nullptr;
    const BoundMethod bound = memberPointersOf(body.emitter)
                                  .methodTarget(body, given->object, given->pointer,
                                                given->type.model, /*typeName=*/nullptr);
    return llvm::wrap(callThrough(body, *given->type.source.element, bound, {*values, result}));
  });
}

} // extern "C"

} // namespace tenon::emit::api
