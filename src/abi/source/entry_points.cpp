// How a declared function is called.
#include "abi/source/entry_points.h"

namespace tenon::abi {
namespace {

EntryPoint declaredEntryPoint(const SourceType &type) {
  EntryPoint entry;
  entry.result = type.element->unqualified;
  entry.parameters = type.parameters;
  entry.roles.assign(type.parameters.size(), Role::Declared);
  return entry;
}

void insertParameter(EntryPoint &entry, size_t position, const SourceType &type, Role role) {
  auto at = static_cast<ptrdiff_t>(position);
  entry.parameters.insert(entry.parameters.begin() + at, &type);
  entry.roles.insert(entry.roles.begin() + at, role);
}

/// A class whose name is at the limit of complexity gets `void *`, which travels alike.
const SourceType &pointerTo(const SourceType &type) {
  Result<const SourceType *> pointer = indirectType(SourceType::Kind::Pointer, type);
  return pointer ? **pointer : pointerTo(builtinType(*type.context, Builtin::Void));
}

void addStructorParts(EntryPoint &entry, const Function &structor, Variant variant) {
  Context &context = *structor.context;
  const SourceType &address = pointerTo(builtinType(context, Builtin::Void));
  entry.additions = additionsTo(context.model.target(), describeStructor(structor, variant));
  const StructorAdditions &additions = entry.additions;
  if (additions.result == StructorAdditions::Result::This)
    entry.result = entry.parameters.front();
  else if (additions.result == StructorAdditions::Result::CompleteObject)
    entry.result = &address;
  if (additions.hidden != Role::Declared)
    insertParameter(entry, additions.hiddenIsLast ? entry.parameters.size() : 1,
                    additions.hidden == Role::Vtt ? pointerTo(address)
                                                  : builtinType(context, Builtin::Int),
                    additions.hidden);
}

/// Whether a call would convert an argument of this type before it matches the `...`.
bool needsPromotion(const SourceType &type) {
  return type.is(SourceType::Kind::Builtin) &&
         ((type.builtin >= Builtin::Bool && type.builtin < Builtin::Int) ||
          type.is(Builtin::Char8) || type.is(Builtin::Char16) || type.is(Builtin::Float) ||
          (type.is(Builtin::WideChar) && (*modelTypeOf(type))->size < 4));
}

Result<EntryPoint> withSignature(EntryPoint entry, const SourceType &type, Types extra) {
  if (!extra.empty() && !type.traits.isVariadic)
    return Error{"only a variadic function takes extra arguments"};
  Signature &signature = entry.signature;
  signature.isVariadic = type.traits.isVariadic;
  signature.requiredCount = static_cast<uint32_t>(entry.parameters.size());
  signature.convention =
      conventionOf(type, signature.isInstanceMethod ? Callee::Method : Callee::Function);
  if (type.traits.registerCount != 0)
    signature.registerCount = type.traits.registerCount;
  for (size_t declared = 0; const Role role : entry.roles)
    if (type.traits.swift != SwiftParameters())
      signature.swiftRoles.push_back(role == Role::Declared ? type.traits.swift.roleOf(declared++)
                                                            : SwiftRole::None);
  for (const SourceType *argument : extra) {
    if (argument->is(Builtin::Void) || argument->is(SourceType::Kind::Array))
      return Error{"an argument cannot be void or an array"};
    if (needsPromotion(*argument))
      return Error{"an argument for the '...' must be promoted to int or double"};
    insertParameter(entry, entry.parameters.size(), *argument, Role::Declared);
  }

  Result<const Type *> lowered = modelTypeOf(*entry.result);
  signature.result = lowered ? *lowered : nullptr;
  for (size_t index = 0; lowered && index < entry.parameters.size(); ++index) {
    lowered = modelTypeOf(*entry.parameters[index]);
    if (lowered)
      signature.parameters.push_back(*lowered);
  }
  if (!lowered)
    return Error{"the call cannot be planned: " + lowered.error().message};
  return entry;
}

} // namespace

MaybeError checkVariant(const Function &function, Variant variant) {
  if (function.owner && function.owner->failure)
    return function.owner->failure;
  bool isDestructor = function.is(Function::Kind::Destructor);
  bool exists = variant == Variant::Complete;
  if (variant == Variant::Base)
    exists = isDestructor || function.is(Function::Kind::Constructor);
  else if (variant == Variant::Deleting)
    exists = isDestructor && function.isVirtual;
  else if (variant == Variant::VectorDeleting)
    exists = isDestructor && function.isVirtual && function.context->model.target().isMicrosoft();
  if (!exists)
    return Error{"'" + spellingOf(*function.name) + "' has no such variant"};
  if (function.type->mentionsTemplateParameter)
    return Error{"'" + spellingOf(*function.name) + "' is a template, and needs its arguments"};
  return std::nullopt;
}

Result<EntryPoint> entryPointOf(const Function &function, Variant variant, Types extra) {
  if (MaybeError error = checkVariant(function, variant))
    return *error;
  EntryPoint entry = declaredEntryPoint(*function.type);
  if (function.hasThis()) {
    entry.signature.isInstanceMethod = true;
    insertParameter(
        entry, 0, pointerTo(qualified(*function.owner->type, function.type->traits.thisQualifiers)),
        Role::This);
  }
  if (function.is(Function::Kind::Constructor) || function.is(Function::Kind::Destructor)) {
    if (MaybeError error = checkComplete(*function.owner))
      return *error;
    addStructorParts(entry, function, variant);
  }
  return withSignature(std::move(entry), *function.type, extra);
}

Result<EntryPoint> entryPointOf(const SourceType &functionType, Types extra) {
  if (!functionType.is(SourceType::Kind::Function))
    return Error{"only a function can be called"};
  return withSignature(declaredEntryPoint(functionType), functionType, extra);
}

Result<EntryPoint> methodEntryPointOf(const SourceType &functionType, Types extra) {
  EntryPoint entry = declaredEntryPoint(functionType);
  entry.signature.isInstanceMethod = true;
  insertParameter(entry, 0, pointerTo(builtinType(*functionType.context, Builtin::Void)),
                  Role::This);
  return withSignature(std::move(entry), functionType, extra);
}

Structor describeStructor(const Function &structor, Variant variant) {
  return {.kind = structor.is(Function::Kind::Constructor) ? Structor::Kind::Constructor
                                                           : Structor::Kind::Destructor,
          .variant = variant,
          .hasVirtualBases = !structor.owner->record->layout.virtualBases.empty(),
          .isVariadic = structor.type->traits.isVariadic};
}

} // namespace tenon::abi
