// What GCC takes a value for on 32-bit x86, where its registers and its alignment depend on that.
#include "abi/model/machine_mode.h"

#include "abi/model/record.h"

#include <bit>

namespace tenon::abi {
namespace {

using ModeKind = MachineMode::Kind;

MachineMode modeOfBytes(uint64_t size) {
  return {size <= 8 && std::has_single_bit(size) ? ModeKind::Integer : ModeKind::Block};
}

bool hasRegisterFor(const Target &target, const Type &vector) {
  const Type &element = *vector.element;
  const bool isFloats = element.is(TypeKind::Float);
  if (vector.size >= 16)
    return vector.size <= target.vectorRegisterSize && element.size <= 8;
  if (isFloats && (element.size != 2 || vector.count == 1))
    return false;
  if (vector.size == 8)
    return target.hasMmx;
  return vector.size == 4 ? target.hasSse2 : vector.count == 2;
}

MachineMode modeOfRecord(const Target &target, const Record &record) {
  const uint64_t size = record.type->size;
  if (!record.facts.canPassInRegisters || record.facts.hasFlexibleArray)
    return {};
  MachineMode whole = modeOfBytes(size);
  const auto spoils = [&](const Type &part) {
    const MachineMode mode = machineModeOf(target, part);
    if (part.size == size && !record.isUnion)
      whole = mode;
    return part.size != 0 && mode.is(ModeKind::Block);
  };
  for (const Base &base : record.bases)
    if (!base.record->layout.isEmpty && spoils(*base.record->type))
      return {};
  for (const Field &field : record.fields)
    if (!field.isBitField() && spoils(*field.type))
      return {};
  return whole;
}

} // namespace

MachineMode machineModeOf(const Target &target, const Type &type) {
  switch (type.kind) {
  case TypeKind::Float:
    return {ModeKind::Float, &type};
  case TypeKind::Complex:
    return {ModeKind::Complex, &type};
  case TypeKind::Vector:
    if (hasRegisterFor(target, type))
      return {ModeKind::Vector, &type};
    return type.element->isIntegral() ? modeOfBytes(type.size) : MachineMode();
  case TypeKind::Atomic:
  case TypeKind::Array: {
    const MachineMode element = machineModeOf(target, *type.element);
    return type.size == type.element->size || element.is(ModeKind::Block) ? element
                                                                          : modeOfBytes(type.size);
  }
  case TypeKind::Record:
    return modeOfRecord(target, *type.record);
  default:
    return modeOfBytes(type.size);
  }
}

} // namespace tenon::abi
