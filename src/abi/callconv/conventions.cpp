// Views of types that the conventions share.
#include "abi/callconv/conventions.h"

#include <algorithm>

namespace tenon::abi {

static Carrier floatCarrier(FloatFormat format) {
  switch (format) {
  case FloatFormat::Half:
    return {Carrier::Kind::Half, 16};
  case FloatFormat::BFloat:
    return {Carrier::Kind::BFloat, 16};
  case FloatFormat::Single:
    return {Carrier::Kind::Float, 32};
  case FloatFormat::Double:
    return {Carrier::Kind::Double, 64};
  case FloatFormat::X87:
    return {Carrier::Kind::X87, 80};
  case FloatFormat::Quad:
    break;
  }
  return {Carrier::Kind::Quad, 128};
}

Carrier carrierOf(const Type &scalar) {
  if (scalar.is(TypeKind::Float))
    return floatCarrier(scalar.format);
  if (scalar.is(TypeKind::Pointer) && scalar.addressSpace == 0)
    return {Carrier::Kind::Pointer, static_cast<uint32_t>(scalar.size * 8)};
  if (!scalar.is(TypeKind::Vector))
    return integerCarrier(scalar.size);
  Carrier vector = carrierOf(*scalar.element);
  if (vector.bits > 64)
    vector = integerCarrier(8);
  vector.lanes = static_cast<uint32_t>(scalar.size / vector.size());
  return vector;
}

Carrier lanesOf(const Type &vector) {
  Carrier lanes = carrierOf(*vector.element);
  lanes.lanes = static_cast<uint32_t>(vector.count);
  return lanes;
}

const Type &plainType(const Type &type) {
  const Type &natural = type.natural ? *type.natural : type;
  if (natural.is(TypeKind::Atomic) && !natural.element->is(TypeKind::Record))
    return plainType(*natural.element);
  return natural;
}

const Type &parameterType(const Type &type) {
  const Type &plain = plainType(type);
  if (plain.is(TypeKind::Record) && plain.record->facts.isTransparentUnion &&
      !plain.record->fields.empty())
    return plainType(*plain.record->fields.front().type);
  return plain;
}

const Type &withoutAtomic(const Type &type) {
  const bool isUnpadded = type.is(TypeKind::Atomic) && type.size == type.element->size;
  return isUnpadded ? plainType(*type.element) : type;
}

bool needsAddress(const Type &type) {
  return type.is(TypeKind::Record) && !type.record->facts.canPassInRegisters;
}

bool holdsNoData(const Field &field) {
  for (const Type *array = field.type; array->is(TypeKind::Array); array = array->element)
    if (array->count == 0)
      return true;
  const bool mayOverlap = field.noUniqueAddress && field.type->is(TypeKind::Record);
  return field.isUnnamed || (holdsNoData(*field.type) &&
                             (mayOverlap || !field.type->innermostElement().record->facts.isCxx));
}

bool holdsNoData(const Type &type) {
  const Type &element = type.innermostElement();
  if (!element.is(TypeKind::Record))
    return false;
  const Record &record = *element.record;
  const auto isEmptyBase = [](const Base &base) { return holdsNoData(*base.record->type); };
  const auto isEmptyField = [](const Field &field) { return holdsNoData(field); };
  return !record.layout.isDynamic() && !record.facts.hasFlexibleArray &&
         std::ranges::all_of(record.bases, isEmptyBase) &&
         std::ranges::all_of(record.fields, isEmptyField);
}

bool isFlexibleArray(const Record &record, const Field &field) {
  return record.facts.hasFlexibleArray && &field == &record.fields.back() &&
         field.type->is(TypeKind::Array) && field.type->count == 0;
}

bool isAllPadding(const Type &type) {
  if (type.is(TypeKind::Array))
    return type.count == 0 || isAllPadding(*type.element);
  if (!type.is(TypeKind::Record) || needsAddress(type))
    return false;
  const auto isPaddingBase = [](const Base &base) { return isAllPadding(*base.record->type); };
  const auto isPadding = [](const Field &field) {
    return field.isUnnamed || isAllPadding(*field.type);
  };
  return std::ranges::all_of(type.record->fields, isPadding) &&
         std::ranges::all_of(type.record->bases, isPaddingBase);
}

bool microsoftReturnsInMemory(const Target &target, const Signature &signature,
                              bool isVectorAggregate) {
  const Type &type = plainType(*signature.result);
  const bool isMsvc = target.dialect == Dialect::Msvc;
  if (!target.isMicrosoft())
    return false;
  // To MSVC, __m64 and __m128 are unions. Only __vectorcall knows the wider ones for vectors.
  if (type.is(TypeKind::Vector))
    return isMsvc && signature.isInstanceMethod &&
           (signature.convention != Convention::VectorCall || type.size < 16);
  if (!type.is(TypeKind::Record))
    return false;
  const ClassFacts &facts = type.record->facts;
  if (signature.isInstanceMethod)
    return true;
  // MSVC overlooks a deleted copy constructor, and asks nothing more of a class of vectors.
  if (needsAddress(type))
    return !(isMsvc && facts.isPlainForMicrosoftReturn && facts.isTriviallyCopyable);
  return !facts.isPlainForMicrosoftReturn && !(isMsvc && isVectorAggregate);
}

Passing passByReference(const Type &type) {
  return {.way = Passing::ByReference{},
          .alignment = static_cast<uint32_t>(type.alignment),
          .pieces = {{.carrier = pointerCarrier, .location = {}, .isAddress = true}}};
}

Passing passScalar(const Type &declared, const Type &type, Extension extension,
                   std::vector<Piece> pieces) {
  if (declared.kind == type.kind)
    return {.way = Passing::Direct{extension}, .pieces = std::move(pieces)};
  return {.way = Passing::Coerced{extension}, .pieces = std::move(pieces)};
}

} // namespace tenon::abi
