// GCC's alignment of members on 32-bit x86.
#include "abi/layout/x86_alignment.h"

#include "abi/model/machine_mode.h"

#include <algorithm>

namespace tenon::abi {
namespace {

bool hasAlignmentAttribute(const Type &type) {
  if (type.alignmentIsRequired)
    return true;
  if (type.is(TypeKind::Array) || type.is(TypeKind::Atomic))
    return hasAlignmentAttribute(*type.element);
  if (!type.is(TypeKind::Record))
    return false;
  const auto isOnBase = [](const Base &base) { return hasAlignmentAttribute(*base.record->type); };
  const auto isOnField = [&](const Field &field) {
    if (field.isBitField() && type.record->options.isMsStruct && field.explicitAlignment == 0)
      return false;
    return field.explicitAlignment >= field.type->alignment || hasAlignmentAttribute(*field.type);
  };
  return std::ranges::any_of(type.record->bases, isOnBase) ||
         std::ranges::any_of(type.record->fields, isOnField);
}

bool isLongLongOrDouble(const Target &target, const Type &type) {
  const MachineMode mode = machineModeOf(target, type);
  if (mode.is(MachineMode::Kind::Complex))
    return mode.scalar->element->size == 8 || mode.scalar->element->isIntegral();
  return type.size == 8 &&
         (mode.is(MachineMode::Kind::Integer) || mode.is(MachineMode::Kind::Float));
}

} // namespace

uint64_t alignmentAsMember(const Target &target, const Record &holder, const Type &type) {
  if (target.doubleAlignment == 8 || !target.followsGcc())
    return type.alignment;
  const Type &element = type.innermostElement();
  if (holder.options.isMsStruct) {
    const Type &scalar = element.is(TypeKind::Complex) ? *element.element : element;
    const bool isNumber = scalar.isIntegral() || scalar.is(TypeKind::Float);
    return isNumber && scalar.size == 8 && !type.alignmentIsRequired ? 8 : type.alignment;
  }
  const bool isLimited = type.alignment > target.doubleAlignment && !element.is(TypeKind::Atomic) &&
                         isLongLongOrDouble(target, element) && !hasAlignmentAttribute(type);
  return isLimited ? target.doubleAlignment : type.alignment;
}

} // namespace tenon::abi
