// Lowers source types into the model.
#include "abi/source/types.h"

namespace tenon::abi {
namespace {

const Type &builtinModelType(Model &model, Builtin builtin) {
  const Target &target = model.target();
  const auto signedOf = [&](uint32_t bits) -> auto & {
    return model.integerType(bits, /*isSigned=*/true);
  };
  const auto unsignedOf = [&](uint32_t bits) -> auto & {
    return model.integerType(bits, /*isSigned=*/false);
  };
  switch (builtin) {
  case Builtin::Void:
    return model.voidType();
  case Builtin::Bool:
    return model.boolType();
  case Builtin::Char:
    return target.isAArch64() ? unsignedOf(8) : signedOf(8);
  case Builtin::SignedChar:
    return signedOf(8);
  case Builtin::UnsignedChar:
  case Builtin::Char8:
    return unsignedOf(8);
  case Builtin::Short:
    return signedOf(16);
  case Builtin::UnsignedShort:
  case Builtin::Char16:
    return unsignedOf(16);
  case Builtin::Int:
    return signedOf(32);
  case Builtin::UnsignedInt:
  case Builtin::Char32:
    return unsignedOf(32);
  case Builtin::Long:
    return signedOf(target.longSize * 8);
  case Builtin::UnsignedLong:
    return unsignedOf(target.longSize * 8);
  case Builtin::LongLong:
    return signedOf(64);
  case Builtin::UnsignedLongLong:
    return unsignedOf(64);
  case Builtin::Int128:
    return signedOf(128);
  case Builtin::UnsignedInt128:
    return unsignedOf(128);
  case Builtin::WideChar:
    if (target.system == System::Windows)
      return unsignedOf(16);
    return target.isAArch64() ? unsignedOf(32) : signedOf(32);
  case Builtin::Float16:
    return model.floatType(FloatFormat::Half);
  case Builtin::Float:
    return model.floatType(FloatFormat::Single);
  case Builtin::Double:
    return model.floatType(FloatFormat::Double);
  case Builtin::LongDouble:
    return model.floatType(target.longDouble);
  case Builtin::Float128:
    return model.floatType(FloatFormat::Quad);
  case Builtin::NullPointer:
    break;
  }
  return model.nullPointerType();
}

/// Whether a class and its bases form one line, and are all polymorphic or all not.
bool isUniformLine(const Record &record) {
  const Record *foot = &record;
  while (foot->bases.size() == 1)
    foot = foot->bases.front().record;
  return foot->bases.empty() && foot->layout.isPolymorphic == record.layout.isPolymorphic;
}

} // namespace

Inheritance inheritanceOf(const Class &owner) {
  const Record &record = *owner.record;
  if (owner.hasChosenInheritance || !record.isComplete)
    return record.facts.inheritance;
  if (!record.layout.virtualBases.empty())
    return Inheritance::Virtual;
  return isUniformLine(record) ? Inheritance::Single : Inheritance::Multiple;
}

MaybeError checkComplete(const Class &owner) {
  if (owner.record->isComplete)
    return std::nullopt;
  return owner.failure.value_or(Error{"'" + owner.record->name + "' is incomplete"});
}

Result<const Type *> modelTypeOf(const SourceType &type) {
  using Kind = SourceType::Kind;
  Model &model = type.context->model;
  switch (type.kind) {
  case Kind::Builtin:
    return &builtinModelType(model, type.builtin);
  case Kind::Pointer:
  case Kind::LValueReference:
  case Kind::RValueReference:
    return &model.pointerType();
  case Kind::MemberPointer: {
    // As in C++, the first use of such a pointer settles the model, complete class or not.
    const auto declared = type.context->classes.find(type.owner->name);
    check(declared != type.context->classes.end(), "a context has every class that its types name");
    Class &owner = declared->second;
    if (owner.failure)
      return *owner.failure;
    owner.record->facts.inheritance = inheritanceOf(owner);
    owner.hasChosenInheritance = true;
    return &model.memberPointerType(*owner.record, type.element->is(Kind::Function),
                                    owner.record->facts.inheritance);
  }
  case Kind::Class:
    if (MaybeError error = checkComplete(*type.owner))
      return *error;
    return type.owner->record->type;
  case Kind::Function:
    return Error{"a function is not an object"};
  case Kind::TemplateParameter:
    return Error{"a template parameter has no layout"};
  default:
    break;
  }

  Result<const Type *> element = modelTypeOf(*type.element);
  if (!element || type.is(Kind::Enum))
    return element;
  if (type.is(Kind::Atomic))
    return model.atomicType(**element);
  if (type.is(Kind::Complex))
    return model.complexType(**element);
  return type.is(Kind::Array) ? model.arrayType(**element, type.count)
                              : model.vectorType(**element, type.count);
}

} // namespace tenon::abi
