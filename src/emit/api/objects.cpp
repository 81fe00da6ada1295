// Objects in the C API: their lives, their fields, and casts between their classes.
#include "abi/layout/record_layout.h"
#include "emit/api/calls.h"
#include "emit/api/free_store.h"
#include "emit/api/special_members.h"
#include "emit/core/bit_fields.h"
#include "emit/core/coercion.h"
#include "emit/core/structors.h"
#include "emit/core/table_access.h"
#include "emit/core/types.h"
#include "emit/core/virtual_bases.h"

namespace tenon::emit::api {

namespace {

/// A body and an object in it. The body is null after a failure.
struct Subject {
  Subject(tenon_body *handle, const tenon_class *ownerHandle, LLVMValueRef pointer)
      : body(open(handle, ownerHandle)), owner(abi::unwrap(ownerHandle)) {
    if (body)
      object = body->takeObject(pointer, *owner);
    if (!object)
      body = nullptr;
  }

  bool isPolymorphic() const {
    if (body && !owner->record->layout.isPolymorphic)
      body->emitter.fail(quoted(owner->name) + " is not polymorphic");
    return hasSucceeded();
  }
  bool hasSucceeded() const { return body && !body->emitter.hasFailed(); }

  Body *body;
  const abi::Class *owner;
  Address object;
};

struct FieldSubject : Subject {
  FieldSubject(tenon_body *handle, const tenon_field *member, LLVMValueRef pointer)
      : Subject(handle, member ? abi::wrap(abi::unwrap(member)->owner) : nullptr, pointer),
        field(body ? &owner->record->fields[abi::unwrap(member)->index] : nullptr),
        isVolatile(body && abi::unwrap(member)->type->qualifiers.isVolatile) {}

  Address address() const {
    return object.offsetBy(body->builder, static_cast<int64_t>(field->offset()));
  }
  bool isScalar() const {
    if (body && livesInMemory(*field->type))
      body->emitter.fail("a field of class or array type can be reached only by its address");
    return hasSucceeded();
  }

  const abi::Field *field;
  bool isVolatile;
};

llvm::Value *adjustToBase(Body &body, llvm::Value *object, const tenon_adjustment &way) {
  llvm::Value *moved = displace(body, object, way.fixed);
  if (way.entry_size == 0)
    return moved;
  auto load = body.emitter.isMicrosoft() ? loadVbtableOffset : loadVtableOffset;
  return body.builder.CreatePtrAdd(
      moved, load(body, displace(body, object, way.table_pointer), way.entry));
}

} // namespace

extern "C" {

LLVMValueRef tenon_emit_local(tenon_body *handle, const tenon_type *type) {
  Body *body = open(handle, type);
  const abi::Type *lowered = body ? body->emitter.objectType(*abi::unwrap(type)) : nullptr;
  if (!lowered)
    return nullptr;
  return llvm::wrap(
      body->allocate(memoryType(body->module, *lowered), llvm::Align(lowered->alignment)).pointer);
}

bool tenon_emit_construct(tenon_body *handle, const tenon_function *constructor,
                          LLVMValueRef storage, const LLVMValueRef *arguments, size_t count) {
  std::optional<Construction> construction =
      takeConstruction(handle, constructor, arguments, count);
  if (!construction)
    return false;
  Body &body = *construction->body;
  construction->runAt(body.takeObject(storage, *construction->constructor->owner));
  return !body.emitter.hasFailed();
}

bool tenon_emit_destroy(tenon_body *body, const tenon_class *owner, LLVMValueRef object) {
  Subject subject(body, owner, object);
  if (subject.body)
    destroyObject(*subject.body, *subject.owner, subject.object);
  return subject.hasSucceeded();
}

bool tenon_emit_destroy_with_scope(tenon_body *body, const tenon_class *owner,
                                   LLVMValueRef object) {
  Subject subject(body, owner, object);
  if (subject.body)
    pushDestruction(*subject.body, *subject.owner, subject.object, RunsOn::ExitAndUnwind);
  return subject.hasSucceeded();
}

LLVMValueRef tenon_emit_new(tenon_body *handle, const tenon_function *constructor,
                            const LLVMValueRef *arguments, size_t count) {
  std::optional<Construction> construction =
      takeConstruction(handle, constructor, arguments, count);
  if (!construction)
    return nullptr;
  Body &body = *construction->body;
  const abi::Class &owner = *construction->constructor->owner;
  llvm::Value *storage = allocateStorage(body, owner);
  if (!storage)
    return nullptr;
  // An operator that does not throw gives null instead.
  emitIfSet(body, body.builder.CreateIsNotNull(storage), [&] {
    BlockScope scope(body);
    body.scopes().push({RunsOn::Unwind, {storage}, [&body, &owner](auto operands, bool) {
                          freeStorage(body, owner, operands[0], Allocator::Usual);
                        }});
    construction->runAt({storage, llvm::Align(owner.record->layout.alignment)});
  });
  return body.emitter.hasFailed() ? nullptr : llvm::wrap(storage);
}

bool tenon_emit_delete(tenon_body *handle, const tenon_class *owner, LLVMValueRef object) {
  Subject subject(handle, owner, object);
  if (!subject.body)
    return false;
  Body &body = *subject.body;
  emitIfSet(body, body.builder.CreateIsNotNull(subject.object.pointer), [&] {
    if (const abi::Function &destructor = *subject.owner->destructor; destructor.method) {
      callVirtually(body, destructor, abi::Variant::Deleting,
                    {.object = subject.object, .hidden = body.builder.getInt32(FreesStorage)});
      return;
    }
    destroyObject(body, *subject.owner, subject.object);
    freeStorage(body, *subject.owner, subject.object.pointer, Allocator::Usual);
  });
  return subject.hasSucceeded();
}

LLVMValueRef tenon_emit_field_address(tenon_body *body, const tenon_field *field,
                                      LLVMValueRef object) {
  FieldSubject subject(body, field, object);
  if (subject.body && subject.field->isBitField())
    return subject.body->emitter.fail("a bit-field has no address");
  return subject.body ? llvm::wrap(subject.address().pointer) : nullptr;
}

LLVMValueRef tenon_emit_load_field(tenon_body *handle, const tenon_field *field,
                                   LLVMValueRef object) {
  FieldSubject subject(handle, field, object);
  if (!subject.isScalar())
    return nullptr;
  Body &body = *subject.body;
  if (subject.field->isBitField())
    return llvm::wrap(loadBitField(body, subject.object, *subject.field, subject.isVolatile));
  const abi::Type &type = *subject.field->type;
  llvm::Value *stored =
      subject.address().load(body.builder, memoryType(body.module, type), subject.isVolatile);
  return llvm::wrap(toValueForm(body.module, body.builder, stored, type));
}

bool tenon_emit_store_field(tenon_body *handle, const tenon_field *field, LLVMValueRef object,
                            LLVMValueRef value) {
  FieldSubject subject(handle, field, object);
  if (!subject.isScalar())
    return false;
  Body &body = *subject.body;
  const abi::Type &type = *subject.field->type;
  llvm::Value *scalar = body.take(value, valueType(body.module, type), "the field's new value");
  if (!scalar)
    return false;
  if (subject.field->isBitField())
    storeBitField(body, subject.object, *subject.field, scalar, subject.isVolatile);
  else
    subject.address().store(body.builder, toMemoryForm(body.module, body.builder, scalar, type),
                            subject.isVolatile);
  return true;
}

LLVMValueRef tenon_emit_cast(tenon_body *handle, LLVMValueRef object, const tenon_class *from,
                             const tenon_class *to) {
  Subject subject(handle, from, object);
  if (!subject.body || !subject.body->accepts(to) ||
      !subject.body->emitter.requireComplete(*abi::unwrap(to)))
    return nullptr;
  Body &body = *subject.body;
  if (from == to)
    return object;
  bool isDown = abi::isDerivedFrom(*abi::unwrap(to)->record, *subject.owner->record);
  const tenon_adjustment *way =
      isDown ? tenon_class_base_adjustment(to, from) : tenon_class_base_adjustment(from, to);
  if (!way)
    return body.emitter.failAsNoted();
  if (isDown && way->entry_size != 0)
    return body.emitter.fail("only a dynamic cast leads back from the virtual base " +
                             quoted(subject.owner->name));
  if (way->fixed == 0 && way->entry_size == 0)
    return object;
  llvm::Value *pointer = subject.object.pointer;
  return llvm::wrap(convertUnlessNull(body, pointer, [&] {
    return isDown ? displace(body, pointer, -way->fixed) : adjustToBase(body, pointer, *way);
  }));
}

LLVMValueRef tenon_emit_dynamic_cast(tenon_body *handle, LLVMValueRef object,
                                     const tenon_class *from, const tenon_class *to) {
  Subject subject(handle, from, object);
  if (!subject.body || !subject.body->accepts(to) ||
      !subject.body->emitter.requireComplete(*abi::unwrap(to)))
    return nullptr;
  const abi::Record &source = *subject.owner->record;
  const abi::Record &target = *abi::unwrap(to)->record;
  if (from == to || abi::isDerivedFrom(source, target))
    return tenon_emit_cast(handle, object, from, to);
  if (!subject.isPolymorphic())
    return nullptr;
  Body &body = *subject.body;
  return llvm::wrap(convertUnlessNull(body, subject.object.pointer, [&] {
    return body.emitter.types->dynamicCast(body, subject.object.pointer, source, target,
                                           RuntimeTypes::OnFailure::Null);
  }));
}

LLVMValueRef tenon_emit_complete_object(tenon_body *handle, LLVMValueRef object,
                                        const tenon_class *from) {
  Subject subject(handle, from, object);
  if (!subject.isPolymorphic())
    return nullptr;
  Body &body = *subject.body;
  return llvm::wrap(convertUnlessNull(body, subject.object.pointer, [&] {
    return body.emitter.types->completeObject(body, subject.object.pointer, *subject.owner->record);
  }));
}

LLVMValueRef tenon_emit_typeid(tenon_body *handle, LLVMValueRef object, const tenon_class *from) {
  Subject subject(handle, from, object);
  if (!subject.isPolymorphic())
    return nullptr;
  return llvm::wrap(subject.body->emitter.types->dynamicTypeInfo(
      *subject.body, subject.object.pointer, *subject.owner->record));
}

} // extern "C"

} // namespace tenon::emit::api
