// Lowers source types into the model.
#include "abi/source/types.h"

namespace tenon::abi {
namespace {

const Type &builtinModelType(Model &model, Builtin builtin) {
  const Target &target = model.target();
  bool isWindows = target.system == System::Windows;
  switch (builtin) {
  case Builtin::Void:
    return model.voidType();
  case Builtin::Bool:
    return model.boolType();
  case Builtin::Char:
    return model.integerType(8, !target.isAArch64());
  case Builtin::SignedChar:
    return model.integerType(8, true);
  case Builtin::UnsignedChar:
  case Builtin::Char8:
    return model.integerType(8, false);
  case Builtin::Short:
  case Builtin::UnsignedShort:
  case Builtin::Char16:
    return model.integerType(16, builtin == Builtin::Short);
  case Builtin::Int:
  case Builtin::UnsignedInt:
  case Builtin::Char32:
    return model.integerType(32, builtin == Builtin::Int);
  case Builtin::Long:
  case Builtin::UnsignedLong:
    return model.integerType(target.longSize * 8, builtin == Builtin::Long);
  case Builtin::LongLong:
  case Builtin::UnsignedLongLong:
    return model.integerType(64, builtin == Builtin::LongLong);
  case Builtin::Int128:
  case Builtin::UnsignedInt128:
    return model.integerType(128, builtin == Builtin::Int128);
  case Builtin::WideChar:
    return model.integerType(isWindows ? 16 : 32, !isWindows && !target.isAArch64());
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

/// Whether a method of some base may need `this` moved.
bool needsThisOffset(const Record &record) {
  if (record.bases.size() != 1)
    return !record.bases.empty();
  const Record &base = *record.bases.front().record;
  return (record.layout.isPolymorphic && !base.layout.isPolymorphic) || needsThisOffset(base);
}

} // namespace

Inheritance inheritanceOf(const Class &owner) {
  const Record &record = *owner.record;
  if (owner.hasChosenInheritance || !record.isComplete)
    return record.facts.inheritance;
  if (!record.layout.virtualBases.empty())
    return Inheritance::Virtual;
  return needsThisOffset(record) ? Inheritance::Multiple : Inheritance::Single;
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
    Class &owner = type.context->classes.at(type.owner->name);
    owner.record->facts.inheritance = inheritanceOf(owner);
    owner.hasChosenInheritance = true;
    return &model.memberPointerType(*owner.record, type.element->is(Kind::Function),
                                    owner.record->facts.inheritance);
  }
  case Kind::Class:
    if (!type.owner->record->isComplete)
      return Error{"'" + spellingOf(*type.name) + "' is incomplete"};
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
