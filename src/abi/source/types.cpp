// Source types, each made once.
#include "abi/source/types.h"

#include "abi/source/conventions.h"

namespace tenon::abi {
namespace {

using SourceKind = SourceType::Kind;

SourceType blankType(Context &context, SourceKind kind, const SourceType *element = nullptr) {
  SourceType type;
  type.context = &context;
  type.kind = kind;
  type.element = element;
  return type;
}

const SourceType &internType(SourceType type) {
  Key key(type.kind, type.qualifiers, type.builtin, type.element, type.count, type.name, type.owner,
          type.writtenParameters, type.traits);
  auto [entry, isNew] = type.context->types.try_emplace(key.bytes, type);
  SourceType &made = entry->second;
  if (!isNew)
    return made;

  made.unqualified = made.canonical = &made;
  if (made.qualifiers.any()) {
    SourceType plain = made;
    plain.qualifiers = {};
    made.unqualified = &internType(std::move(plain));
  }
  type.element = type.element ? type.element->canonical : nullptr;
  for (const SourceType *&parameter : type.parameters)
    parameter = parameter->canonical;
  type.writtenParameters = type.parameters;
  if (type.element != made.element || type.writtenParameters != made.writtenParameters)
    made.canonical = &internType(std::move(type));
  return made;
}

/// Adds up what `type` is made of, and interns it.
Result<const SourceType *> composeType(SourceType type) {
  std::vector<const SourceType *> parts = type.parameters;
  parts.push_back(type.element);
  if (type.owner)
    parts.push_back(type.owner->type);
  for (const SourceType *part : parts) {
    type.mentionsTemplateParameter |= part->mentionsTemplateParameter;
    if (MaybeError error = addComplexity(type.complexity, part->complexity))
      return *error;
  }
  return &internType(std::move(type));
}

bool isNumber(const SourceType &type) {
  return type.is(SourceKind::Builtin) && type.builtin > Builtin::Bool &&
         type.builtin < Builtin::NullPointer;
}

/// Arrays and functions become pointers, and a parameter's own qualifiers do not count.
Result<const SourceType *> decayed(const SourceType &type) {
  if (type.is(Builtin::Void))
    return Error{"a parameter cannot be void"};
  if (type.is(SourceKind::Array) || type.is(SourceKind::Function))
    return indirectType(SourceKind::Pointer, type.is(SourceKind::Array) ? *type.element : type);
  return type.unqualified;
}

Convention usualConvention(const SourceType &function, Callee callee) {
  const Target &target = function.context->model.target();
  if (!target.isX86())
    return Convention::Default;
  return callee == Callee::Method && !function.traits.isVariadic && target.isMicrosoft()
             ? Convention::ThisCall
             : Convention::Cdecl;
}

} // namespace

Convention conventionOf(const SourceType &function, Callee callee) {
  const Convention written = function.traits.convention;
  return written == Convention::Default ? usualConvention(function, callee) : written;
}

const SourceType &withoutUsualConvention(const SourceType &type, Callee callee) {
  if (!type.is(SourceKind::Function) || type.traits.convention != usualConvention(type, callee))
    return type;
  SourceType plain = type;
  plain.traits.convention = Convention::Default;
  return internType(std::move(plain));
}

const SourceType &builtinType(Context &context, Builtin builtin) {
  SourceType type = blankType(context, SourceKind::Builtin);
  type.builtin = builtin;
  return internType(std::move(type));
}

const SourceType &sizeType(Context &context) {
  const Target &target = context.model.target();
  if (target.isX86())
    return builtinType(context, Builtin::UnsignedInt);
  return builtinType(context, target.longSize == target.pointerSize ? Builtin::UnsignedLong
                                                                    : Builtin::UnsignedLongLong);
}

const SourceType &classType(const Class &declared) {
  SourceType type = blankType(*declared.context, SourceKind::Class);
  type.name = declared.name;
  type.owner = &declared;
  type.complexity = declared.name->complexity;
  return internType(std::move(type));
}

const SourceType &templateParameterType(Context &context, unsigned index) {
  SourceType type = blankType(context, SourceKind::TemplateParameter);
  type.count = index;
  type.mentionsTemplateParameter = true;
  return internType(std::move(type));
}

Qualifiers qualifiersOf(const SourceType &type) {
  return type.is(SourceKind::Array) ? qualifiersOf(*type.element) : type.qualifiers;
}

const SourceType &qualified(const SourceType &type, Qualifiers qualifiers) {
  if (!qualifiers.any() || type.isReference() || type.is(SourceKind::Function))
    return type;
  SourceType made = type;
  if (type.is(SourceKind::Array)) {
    made.element = &qualified(*type.element, qualifiers);
  } else {
    made.qualifiers.isConst |= qualifiers.isConst;
    made.qualifiers.isVolatile |= qualifiers.isVolatile;
    made.qualifiers.isRestrict |= qualifiers.isRestrict;
  }
  return internType(std::move(made));
}

Result<const SourceType *> indirectType(SourceKind kind, const SourceType &pointee) {
  if (pointee.traits.qualifiesThis())
    return Error{"only a member pointer can point to the type of a method"};
  if (kind == SourceKind::Pointer ? pointee.isReference() : pointee.is(Builtin::Void))
    return Error{"there is no pointer to a reference, and no reference to void"};
  if (pointee.isReference())
    return kind == SourceKind::RValueReference ? &pointee : indirectType(kind, *pointee.element);
  return composeType(
      blankType(*pointee.context, kind, &withoutUsualConvention(pointee, Callee::Function)));
}

Result<const SourceType *> sequenceType(SourceKind kind, const SourceType &element,
                                        uint64_t count) {
  if (kind == SourceKind::Atomic &&
      (element.is(SourceKind::Array) || element.is(kind) || element.qualifiers.any()))
    return Error{"an atomic type cannot hold an array, or a type that is atomic or qualified"};
  if ((kind == SourceKind::Vector || kind == SourceKind::Complex) &&
      (!isNumber(element) || element.qualifiers.any()))
    return Error{"the elements of a vector or a complex number must be unqualified numbers"};
  if (element.is(Builtin::Void) || element.isReference() || element.is(SourceKind::Function))
    return Error{"an array or an atomic type must hold objects"};
  if (kind == SourceKind::Vector && count == 0)
    return Error{"a vector must have elements"};
  SourceType type = blankType(*element.context, kind, &element);
  type.count = count;
  return composeType(std::move(type));
}

Result<const SourceType *> memberPointerType(const Class &owner, const SourceType &member) {
  if (member.is(Builtin::Void) || member.isReference())
    return Error{"a member pointer cannot point to void or to a reference"};
  SourceType type = blankType(*owner.context, SourceKind::MemberPointer,
                              &withoutUsualConvention(member, Callee::Method));
  type.owner = &owner;
  return composeType(std::move(type));
}

Result<const SourceType *> enumType(const Name &name, const SourceType &underlying) {
  if (!isIdentifier(name.identifier))
    return Error{"'" + spellingOf(name) + "' cannot name a type"};
  if (!underlying.is(SourceKind::Builtin) || underlying.builtin < Builtin::Bool ||
      underlying.builtin > Builtin::Char32)
    return Error{"the underlying type of '" + spellingOf(name) + "' must be an integer"};
  SourceType type = blankType(*name.context, SourceKind::Enum, underlying.unqualified);
  type.name = &name;
  type.complexity = name.complexity;
  return composeType(std::move(type));
}

Result<const SourceType *> functionType(const SourceType &result, Types parameters,
                                        FunctionTraits traits) {
  if (result.is(SourceKind::Array) || result.is(SourceKind::Function))
    return Error{"a function cannot return an array or a function"};
  const Target &target = result.context->model.target();
  if (MaybeError error = settleConvention(target, traits))
    return *error;

  SourceType type = blankType(*result.context, SourceKind::Function, &result);
  type.traits = traits;
  for (const SourceType *written : parameters) {
    Result<const SourceType *> parameter = decayed(*written);
    if (!parameter)
      return parameter;
    type.parameters.push_back(*parameter);
    type.writtenParameters.push_back(target.isMicrosoft() ? written : *parameter);
  }
  return composeType(std::move(type));
}

Result<const SourceType *> substitute(const SourceType &type, Arguments arguments) {
  if (!type.mentionsTemplateParameter)
    return &type;
  if (type.is(SourceKind::TemplateParameter)) {
    if (type.count >= arguments.size() ||
        arguments[type.count]->kind != TemplateArgument::Kind::Type)
      return Error{"template argument " + std::to_string(type.count) +
                   " is missing, or not a type"};
    return &qualified(*arguments[type.count]->type, type.qualifiers);
  }

  std::vector<const SourceType *> parts = type.writtenParameters;
  parts.push_back(type.element);
  for (const SourceType *&part : parts) {
    Result<const SourceType *> replaced = substitute(*part, arguments);
    if (!replaced)
      return replaced;
    part = *replaced;
  }
  const SourceType &element = *parts.back();
  if (type.is(SourceKind::Function))
    return functionType(element, Types(parts).first(parts.size() - 1), type.traits);
  bool isIndirect = type.is(SourceKind::Pointer) || type.isReference();
  Result<const SourceType *> made = type.owner   ? memberPointerType(*type.owner, element)
                                    : isIndirect ? indirectType(type.kind, element)
                                                 : sequenceType(type.kind, element, type.count);
  return made ? &qualified(**made, type.qualifiers) : made;
}

} // namespace tenon::abi
