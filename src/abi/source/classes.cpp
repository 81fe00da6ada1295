// Describing a class part by part, and completing it.
#include "abi/source/classes.h"

#include "abi/layout/record_layout.h"

#include <algorithm>

namespace tenon::abi {
namespace {

/// Planning visits each subobject, and recurses through bases and members.
constexpr uint64_t maxSubobjects = 1U << 16;
constexpr uint32_t maxClassDepth = 1024;

Error errorIn(const Class &owner, const std::string &fault) {
  return {"'" + owner.record->name + "' " + fault};
}

MaybeError notePart(Class &owner, const Class &part) {
  if (part.depth >= maxClassDepth)
    return errorIn(owner, "has bases or members that nest too deeply");
  owner.depth = std::max(owner.depth, part.depth + 1);
  return std::nullopt;
}

MaybeError addImplicitDestructor(Class &owner) {
  Context &context = *owner.context;
  Function destructor;
  destructor.context = &context;
  destructor.kind = Function::Kind::Destructor;
  destructor.name = &nameIn(context, owner.name, "~");
  destructor.type = *functionType(builtinType(context, Builtin::Void), {},
                                  {.thisQualifiers = {}, .isNoexcept = true});
  destructor.isDefaulted = destructor.isInline = destructor.isImplicit = true;
  if (!owner.record->facts.isCxx) {
    destructor.owner = &owner;
    owner.destructor = &context.keep(std::move(destructor));
    return std::nullopt;
  }
  Result<const Function *> added = addMethod(owner, std::move(destructor));
  return added ? std::nullopt : MaybeError(added.error());
}

/// A destructor that does not say otherwise may throw if one that it calls may ([except.spec]).
void deriveDestructorSpecification(Class &owner) {
  const Record &record = *owner.record;
  const auto mayThrow = [](const Record *part) {
    return part && !classOf(*part).destructor->type->traits.isNoexcept;
  };
  const auto classOfField = [](const Field &field) {
    const Type &element = field.type->innermostElement();
    return element.is(TypeKind::Record) ? element.record : nullptr;
  };
  if (owner.destructorHasSpecification ||
      (std::ranges::none_of(record.bases, mayThrow, &Base::record) &&
       std::ranges::none_of(record.layout.virtualBases, mayThrow, &VirtualBase::record) &&
       std::ranges::none_of(record.fields, mayThrow, classOfField)))
    return;
  for (Function *function : owner.functions)
    if (function == owner.destructor)
      function->type = *functionType(*function->type->element, {}, {});
}

Method describeVirtual(const Function &function, uint32_t overloadSet) {
  Method method{.signature = signatureNumberOf(function),
                .overloadSet = overloadSet,
                .isDestructor = function.is(Function::Kind::Destructor),
                .isPure = function.isPure,
                .isDeleted = function.isDeleted,
                .handle = &function};
  for (const Function *overridden : function.overrides)
    method.overrides.push_back(overridden->method);
  const SourceType &result = *function.type->element;
  if ((result.is(SourceType::Kind::Pointer) || result.isReference()) &&
      result.element->is(SourceType::Kind::Class))
    method.returnClass = result.element->owner->record;
  return method;
}

void listVirtualMethods(const Class &owner) {
  Record &record = *owner.record;
  record.methods.clear();
  Context::Index<uint32_t> overloadSets;
  for (const Function *function : owner.functions) {
    const SourceType *target =
        function->is(Function::Kind::Conversion) ? function->type->element->canonical : nullptr;
    uint32_t set = overloadSets.try_emplace(Key(function->name, target).bytes, overloadSets.size())
                       .first->second;
    if (function->isVirtual)
      record.methods.push_back(describeVirtual(*function, set));
  }
  auto key = std::ranges::find_if(record.methods, [](const Method &method) {
    const Function &function = functionOf(method);
    return function.isUserProvided() && !function.isPure && !function.isInline;
  });
  bool isInstance = false;
  for (const Name *name = owner.name; name; name = name->scope)
    isInstance |= name->pattern != nullptr;
  record.keyFunction = key == record.methods.end() || isInstance ? nullptr : &*key;
}

} // namespace

Result<Class *> declareClass(const Name &name, Class::Keyword keyword, Language language) {
  if (!isIdentifier(name.identifier))
    return Error{"'" + spellingOf(name) + "' cannot name a type"};
  const bool isCxx = language == Language::Cxx;
  auto [entry, isNew] = name.context->classes.try_emplace(&name);
  Class &declared = entry->second;
  if (!isNew) {
    if (declared.keyword != keyword || declared.record->facts.isCxx != isCxx)
      return errorIn(declared, "was declared as another kind of class");
    return &declared;
  }
  declared.context = name.context;
  declared.name = &name;
  declared.keyword = keyword;
  declared.type = &classType(declared);
  declared.record = &name.context->model.declareRecord(spellingOf(name));
  declared.record->isUnion = keyword == Class::Keyword::Union;
  declared.record->facts.isCxx = isCxx;
  declared.record->handle = &declared;
  return &declared;
}

MaybeError checkOpen(const Class &owner) {
  if (owner.record->isComplete)
    return errorIn(owner, "is complete, and cannot change");
  return std::nullopt;
}

MaybeError addBase(Class &owner, const Class &base, BaseKind kind, Access access) {
  if (MaybeError error = checkOpen(owner))
    return error;
  if (&base == &owner)
    return errorIn(owner, "cannot be its own base: that is a cycle");
  if (!base.record->isComplete)
    return base.failure.value_or(
        errorIn(owner, "has the incomplete base '" + base.record->name + "'"));
  if (!owner.functions.empty())
    return errorIn(owner, "must be given its bases before its methods");
  if (owner.partCount + base.partCount > maxSubobjects)
    return errorIn(owner, "has too many subobjects");
  if (MaybeError error = notePart(owner, base))
    return error;
  const bool isVirtual = kind == BaseKind::Virtual;
  owner.partCount += isVirtual ? 0 : base.partCount;
  owner.record->bases.push_back(
      {.record = base.record, .isVirtual = isVirtual, .isPublic = access == Access::Public});
  return std::nullopt;
}

MaybeError addFriend(Class &owner, const Name &name) {
  if (MaybeError error = checkOpen(owner))
    return error;
  if (!isIdentifier(name.identifier))
    return errorIn(owner, "cannot have the friend '" + spellingOf(name) + "', which is no class");
  owner.friends.push_back(&name);
  return std::nullopt;
}

Result<const DataMember *> addField(Class &owner, DataMember member, Field field) {
  if (MaybeError error = checkOpen(owner))
    return *error;
  const SourceType *element = member.type;
  while (element->is(SourceType::Kind::Array))
    element = element->element;
  const Class *part = element->is(SourceType::Kind::Class) ? element->owner : nullptr;
  if (part == &owner)
    return errorIn(owner, "cannot hold itself: that is a cycle");
  if (part && part->failure)
    return *part->failure;
  Result<const Type *> type = modelTypeOf(*member.type);
  if (!type)
    return errorIn(owner, "cannot have the field '" + member.name + "': " + type.error().message);
  if (MaybeError error = part ? notePart(owner, *part) : std::nullopt)
    return *error;

  Record &record = *owner.record;
  member.context = owner.context;
  member.owner = &owner;
  member.index = record.fields.size();
  const DataMember &added = owner.context->keep(std::move(member));
  field.type = *type;
  field.handle = &added;
  record.fields.push_back(field);
  record.facts.hasFlexibleArray |=
      (added.type->is(SourceType::Kind::Array) && added.type->count == 0) ||
      (part && part->record->facts.hasFlexibleArray);
  owner.fields.push_back(&added);
  return &added;
}

MaybeError completeClass(Class &owner) {
  if (MaybeError error = checkOpen(owner))
    return error;
  if (MaybeError error = owner.destructor ? std::nullopt : addImplicitDestructor(owner))
    return error;
  listVirtualMethods(owner);
  deriveFactsForLayout(owner);
  Record &record = *owner.record;
  if (MaybeError error = layOut(owner.context->model, record))
    return error;
  deriveFactsForCalls(owner);
  deriveDestructorSpecification(owner);

  size_t next = 0;
  for (Function *function : owner.functions)
    if (function->isVirtual)
      function->method = &record.methods[next++];
  return std::nullopt;
}

} // namespace tenon::abi
