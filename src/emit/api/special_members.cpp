// The variants of constructors and destructors for the C API, and the bodies of destructors.
#include "emit/api/special_members.h"

#include "abi/api/support.h"
#include "emit/api/calls.h"
#include "emit/api/free_store.h"
#include "emit/api/functions.h"
#include "emit/core/array_loops.h"
#include "emit/core/structors.h"

namespace tenon::emit::api {

namespace {

const abi::Record &recordOfFrame(Body &body) {
  return *body.get<Frame>().function->owner->record;
}

void emitBaseDestructor(Body &body, const UserCode &user) {
  const abi::Record &record = recordOfFrame(body);
  for (const abi::Base &base : record.bases)
    if (!base.isVirtual)
      pushBaseDestruction(body, {base.record, base.offset}, RunsOn::ExitAndUnwind);
  if (!record.isUnion)
    for (const abi::Field &field : record.fields)
      pushFieldDestruction(body, field, RunsOn::ExitAndUnwind);
  setOwnDynamicType(body);
  body.run(user.code, user.data);
}

void emitCompleteDestructor(Body &body) {
  const abi::Record &record = recordOfFrame(body);
  for (const abi::VirtualBase &base : record.layout.virtualBases)
    pushBaseDestruction(body, {base.record, base.offset}, RunsOn::ExitAndUnwind);
  const Frame &frame = body.get<Frame>();
  callDirectly(body, *frame.function, abi::Variant::Base,
               {.object = frame.object, .hidden = hiddenForBase(body, {&record, 0})});
}

void emitDeletingDestructor(Body &body) {
  const Frame &frame = body.get<Frame>();
  const abi::Class &owner = *frame.function->owner;
  destroyObject(body, owner, frame.object);
  if (!frame.hidden)
    return freeStorage(body, owner, frame.object.pointer, Allocator::Usual);

  llvm::IRBuilder<> &builder = body.builder;
  emitIfSet(body, builder.CreateAnd(frame.hidden, FreesStorage), [&] {
    llvm::Value *usesGlobal = builder.CreateAnd(frame.hidden, UsesGlobalDelete);
    emitIfSet(body, usesGlobal,
              [&] { freeStorage(body, owner, frame.object.pointer, Allocator::Global); });
    emitIfSet(body, builder.CreateIsNull(usesGlobal),
              [&] { freeStorage(body, owner, frame.object.pointer, Allocator::Usual); });
  });
}

/// Nothing here makes arrays with `new[]`. A unit that does brings the real one, which wins.
void aliasVectorDeletingDestructor(Emitter &emitter, const abi::Function &destructor) {
  llvm::Constant *scalar = addressOf(emitter, destructor, abi::Variant::Deleting);
  llvm::GlobalValue *declared =
      emitter.module.ir.getNamedValue(abi::symbolOf(destructor, abi::Variant::VectorDeleting));
  if (!scalar || !declared->isDeclaration())
    return;
  auto *alias = llvm::GlobalAlias::create(llvm::GlobalValue::WeakAnyLinkage, "",
                                          llvm::cast<llvm::GlobalValue>(scalar));
  alias->takeName(declared);
  declared->replaceAllUsesWith(alias);
  declared->eraseFromParent();
}

} // namespace

void defineStructor(Emitter &emitter, const abi::Function &structor, llvm::IRBuilder<> &builder,
                    const UserCode &user) {
  defineStructorVariant(emitter, structor, actualVariant(emitter, structor, abi::Variant::Base),
                        builder, user);
  if (emitter.isMicrosoft())
    return;
  defineStructorVariant(emitter, structor, abi::Variant::Complete, builder, user);
  if (structor.isVirtual)
    defineStructorVariant(emitter, structor, abi::Variant::Deleting, builder, user);
}

void defineStructorVariant(Emitter &emitter, const abi::Function &structor, abi::Variant variant,
                           llvm::IRBuilder<> &builder, const UserCode &user) {
  if (variant == abi::Variant::VectorDeleting)
    return aliasVectorDeletingDestructor(emitter, structor);
  defineVariant(emitter, structor, variant, builder, [&](Body &body) {
    if (structor.is(abi::Function::Kind::Constructor)) {
      constructParts(body, user);
      body.run(user.code, user.data);
    } else if (variant == abi::Variant::Base) {
      emitBaseDestructor(body, user);
    } else if (variant == abi::Variant::Complete) {
      emitCompleteDestructor(body);
    } else {
      emitDeletingDestructor(body);
    }
  });
}

void destroyObject(Body &body, const abi::Class &owner, Address object) {
  if (!owner.record->facts.hasTrivialDestructor)
    callDirectly(body, *owner.destructor, abi::Variant::Complete, {.object = object});
}

void pushDestruction(Body &body, const abi::Class &owner, Address object, RunsOn runsOn) {
  if (owner.record->facts.hasTrivialDestructor)
    return;
  body.scopes().push({runsOn,
                      {object.pointer},
                      [&body, &owner, alignment = object.alignment](auto operands, bool) {
                        destroyObject(body, owner, {operands[0], alignment});
                      }});
}

llvm::Value *hiddenForBase(Body &body, abi::Subobject base) {
  if (base.record->layout.virtualBases.empty())
    return nullptr;
  llvm::Value *vtt = body.emitter.isMicrosoft() ? nullptr : body.get<Frame>().hidden;
  return body.emitter.tables->hiddenArgumentForBase(body, recordOfFrame(body), base, vtt);
}

void pushBaseDestruction(Body &body, abi::Subobject base, RunsOn runsOn, llvm::Value *condition) {
  if (base.record->facts.hasTrivialDestructor)
    return;
  // The frame's values come from the function's entry, so every path has them.
  body.scopes().push(
      {runsOn, {}, [&body, base, condition](auto, bool) {
         emitIfSet(body, condition, [&] {
           Address object =
               body.get<Frame>().object.offsetBy(body.builder, static_cast<int64_t>(base.offset));
           callDirectly(body, *abi::classOf(*base.record).destructor, abi::Variant::Base,
                        {.object = object, .hidden = hiddenForBase(body, base)});
         });
       }});
}

void pushFieldDestruction(Body &body, const abi::Field &field, RunsOn runsOn) {
  const abi::Type &element = field.type->innermostElement();
  if (!element.is(abi::TypeKind::Record) || element.record->facts.hasTrivialDestructor ||
      recordOfFrame(body).isUnion)
    return;
  const abi::Class &owner = abi::classOf(*element.record);
  Address storage =
      body.get<Frame>().object.offsetBy(body.builder, static_cast<int64_t>(field.offset()));
  if (!field.type->is(abi::TypeKind::Array))
    return pushDestruction(body, owner, storage, runsOn);
  body.scopes().push(destroyElementsCleanup(
      body, {storage, element.size}, body.module.sizeConstant(field.type->size / element.size),
      {[&body, &owner](Address each) { destroyObject(body, owner, each); }}, runsOn));
}

void setOwnDynamicType(Body &body) {
  const Frame &frame = body.get<Frame>();
  if (recordOfFrame(body).layout.isDynamic())
    body.emitter.tables->setDynamicType(body, frame.object, recordOfFrame(body),
                                        body.emitter.isMicrosoft() ? nullptr : frame.hidden);
}

} // namespace tenon::emit::api
