// The System V x86-64 classification of a value, eight bytes at a time.
//
// Each scalar within a value gives a class to the eightbytes that it touches, and classes that meet
// in one eightbyte are merged. The class then names the bank of registers:
//
//   struct { float f; int i;   double d; }
//            SSE + INTEGER     SSE
//            INTEGER: rdi      SSE: xmm0
//
// One part that no register can hold sends the whole value to memory, which ends the walk.
//
// The psABI leaves corners open, and GCC and Clang fill them differently. GCC's answers were
// measured.
#include "abi/callconv/eightbytes.h"

#include <algorithm>
#include <array>
#include <bit>

namespace tenon::abi {
namespace {

enum class Class : uint8_t { None, Integer, Sse, SseUp, X87, X87Up, Memory };

/// What a part means for the whole value.
enum class [[nodiscard]] Fit : uint8_t { Registers, Memory };

/// The widest value that can travel in registers: one AVX-512 vector.
constexpr uint64_t maxClassifiedSize = 64;
using Classes = std::array<Class, maxClassifiedSize / 8>;

Class mergeClasses(Class left, Class right) {
  if (left == right || right == Class::None)
    return left;
  if (left == Class::None)
    return right;
  const auto either = [&](Class which) { return left == which || right == which; };
  if (either(Class::Memory))
    return Class::Memory;
  if (either(Class::Integer))
    return Class::Integer;
  return either(Class::X87) || either(Class::X87Up) ? Class::Memory : Class::Sse;
}

/// How many eightbytes `type` touches at `offset`.
uint64_t eightbytesOf(const Type &type, uint64_t offset) {
  return (offset % 8 + type.size + 7) / 8;
}

/// The scalars that were met in one eightbyte. They only choose its carrier.
struct Occupants {
  /// The first of them, and whether all the others are like it.
  std::optional<Carrier> carrier;
  bool areAlike = true;
  /// How many of its bytes, from the first, hold data.
  uint64_t usedBytes = 0;
};

class Classifier {
public:
  Classifier(uint64_t vectorSize, bool isClang) : vectorSize_(vectorSize), isClang_(isClang) {}

  /// Merges `type` at `offset` into `classes`.
  Fit add(const Type &type, uint64_t offset, Classes &classes);
  std::vector<Piece> piecesOf(const Classes &classes, uint64_t size) const;

private:
  void mark(Classes &classes, uint64_t offset, uint64_t size, Class first, Class rest,
            Carrier carrier);
  Fit addVector(const Type &type, uint64_t offset, Classes &classes);
  Fit addAggregate(const Type &type, uint64_t offset, Classes &classes);
  Fit addElements(const Type &element, uint64_t count, uint64_t offset, Classes &classes);
  Fit repeatFirstElement(const Type &array, uint64_t offset, Classes &classes);
  Fit addBitField(const Record &record, const Field &field, uint64_t start, Classes &classes);
  Fit addMembers(const Record &record, uint64_t offset, Classes &classes);
  Fit addParts(const Type &type, uint64_t offset, Classes &classes);
  Fit addWideAsClang(const Type &type, Classes &classes);
  Carrier integerAt(size_t index, uint64_t size) const;
  Carrier floatsAt(size_t index, uint64_t width) const;

  uint64_t vectorSize_;
  bool isClang_;
  std::array<Occupants, maxClassifiedSize / 8> occupants_;
};

void Classifier::mark(Classes &classes, uint64_t offset, uint64_t size, Class first, Class rest,
                      Carrier carrier) {
  const uint64_t end = std::min(offset + size, maxClassifiedSize);
  for (uint64_t index = offset / 8; index * 8 < end; ++index) {
    classes[index] = mergeClasses(classes[index], index == offset / 8 ? first : rest);
    Occupants &occupants = occupants_[index];
    if (!occupants.carrier)
      occupants.carrier = carrier;
    occupants.areAlike &= occupants.carrier == carrier;
    occupants.usedBytes = std::max(occupants.usedBytes, std::min<uint64_t>(8, end - index * 8));
  }
}

Fit Classifier::add(const Type &type, uint64_t offset, Classes &classes) {
  if (type.size > maxClassifiedSize)
    return Fit::Memory;
  // Clang asks for the alignment of each member, and GCC only for that of each scalar.
  const bool isScalar =
      !type.is(TypeKind::Record) && !type.is(TypeKind::Array) && !type.is(TypeKind::Atomic);
  if ((isScalar || isClang_) && offset % (type.natural ? *type.natural : type).alignment != 0)
    return Fit::Memory;
  switch (type.kind) {
  case TypeKind::Void:
    return Fit::Registers;
  case TypeKind::Atomic:
    // Its padding travels too, since compare-and-exchange sees it.
    if (type.size != type.element->size)
      mark(classes, offset, type.size, Class::None, Class::None, integerCarrier(8));
    return isClang_ ? Fit::Memory : add(*type.element, offset, classes);
  case TypeKind::Float:
    if (type.format == FloatFormat::X87)
      mark(classes, offset, type.size, Class::X87, Class::X87Up, carrierOf(type));
    else
      mark(classes, offset, type.size, Class::Sse, Class::SseUp, carrierOf(type));
    return Fit::Registers;
  case TypeKind::Vector:
    return addVector(type, offset, classes);
  case TypeKind::Complex:
  case TypeKind::Array:
  case TypeKind::Record:
    return addAggregate(type, offset, classes);
  default:
    mark(classes, offset, type.size, Class::Integer, Class::Integer, carrierOf(type));
    return type.size <= 16 ? Fit::Registers : Fit::Memory;
  }
}

/// The ABI names only the vectors of the intrinsics.
Fit Classifier::addVector(const Type &type, uint64_t offset, Classes &classes) {
  const bool isFloats = type.element->is(TypeKind::Float);
  if (type.size < 8 && (isClang_ || !isFloats)) {
    mark(classes, offset, type.size, Class::Integer, Class::Integer, integerCarrier(type.size));
    return Fit::Registers;
  }
  const bool isOddFloats = isFloats && (isClang_ ? type.size == 8 && type.count == 1
                                                 : type.count == 1 || type.element->size == 16);
  if (isOddFloats || type.size > vectorSize_)
    return Fit::Memory;
  if (type.size > 16 && type.element->isIntegral() && type.element->size == 16)
    return Fit::Memory;
  mark(classes, offset, type.size, Class::Sse, Class::SseUp, carrierOf(type));
  return Fit::Registers;
}

Fit Classifier::addElements(const Type &element, uint64_t count, uint64_t offset,
                            Classes &classes) {
  for (uint64_t index = 0; index < count && element.size != 0; ++index)
    if (add(element, offset + index * element.size, classes) == Fit::Memory)
      return Fit::Memory;
  return Fit::Registers;
}

/// GCC looks only at the first element of an array, even where there is none, and repeats its
/// classes.
Fit Classifier::repeatFirstElement(const Type &array, uint64_t offset, Classes &classes) {
  Classes first = {};
  if (Classifier(vectorSize_, isClang_).add(*array.element, offset % 8, first) == Fit::Memory)
    return Fit::Memory;
  const uint64_t period = eightbytesOf(*array.element, offset);
  for (uint64_t index = 0; index < eightbytesOf(array, offset); ++index) {
    const Class repeated = first[index % period];
    const uint64_t start = (offset / 8 + index) * 8;
    mark(classes, start, std::min<uint64_t>(8, offset + array.size - start), repeated, repeated,
         repeated == Class::Sse ? Carrier{Carrier::Kind::Double, 64} : integerCarrier(8));
  }
  return Fit::Registers;
}

Fit Classifier::addBitField(const Record &record, const Field &field, uint64_t start,
                            Classes &classes) {
  const uint64_t width = field.bitWidth.value_or(0);
  uint64_t size = (field.bitOffset % 8 + width + 7) / 8;
  if (isClang_ ? field.isUnnamed : width == 0 && !record.isUnion)
    return Fit::Registers;
  // In a union GCC takes it for the narrowest integer that holds it, which may be misaligned.
  if (record.isUnion && !isClang_) {
    size = std::max<uint64_t>(size, 1);
    if (start % std::min(std::bit_ceil(size), field.type->alignment) != 0)
      return Fit::Memory;
  }
  // Unless it fills its type, Clang gives it all that is left of the eightbyte. That shows under
  // `intel_ocl_bicc`.
  const bool fillsType = std::bit_ceil(size) == field.type->size && start % field.type->size == 0;
  if (isClang_ && fillsType)
    size = field.type->size;
  mark(classes, start, size, Class::Integer, Class::Integer,
       integerCarrier(isClang_ && !fillsType ? 8 : size));
  return Fit::Registers;
}

Fit Classifier::addMembers(const Record &record, uint64_t offset, Classes &classes) {
  if (!record.facts.canPassInRegisters || (isClang_ && record.facts.hasFlexibleArray))
    return Fit::Memory;
  for (const Base &base : record.bases)
    if (add(*base.record->type, offset + base.offset, classes) == Fit::Memory)
      return Fit::Memory;
  for (const Field &field : record.fields) {
    if (isFlexibleArray(record, field)) {
      if (isOnlyCxx(record))
        return Fit::Memory;
      continue;
    }
    const uint64_t start = offset + field.offset();
    const Fit fit = field.isBitField() ? addBitField(record, field, start, classes)
                                       : add(*field.type, start, classes);
    if (fit == Fit::Memory)
      return Fit::Memory;
  }
  return Fit::Registers;
}

Fit Classifier::addParts(const Type &type, uint64_t offset, Classes &classes) {
  if (type.is(TypeKind::Record))
    return addMembers(*type.record, offset, classes);
  if (type.is(TypeKind::Complex))
    return addElements(*type.element, 2, offset, classes);
  // Where the outcome is the same, going through the elements finds better carriers.
  const bool isRegular =
      type.count == 1 || (type.size != 0 && !type.innermostElement().is(TypeKind::Record));
  return isClang_ || isRegular ? addElements(*type.element, type.count, offset, classes)
                               : repeatFirstElement(type, offset, classes);
}

/// Whether a complex number or a struct has a part that is narrower than itself.
bool isDivided(const Type &type) {
  if (!type.is(TypeKind::Record) || type.record->isUnion)
    return type.is(TypeKind::Complex);
  const auto isNarrowBase = [&](const Base &base) { return base.record->type->size != type.size; };
  const auto isNarrowField = [&](const Field &field) {
    return !(field.isBitField() && field.isUnnamed) && field.type->size != type.size;
  };
  return std::ranges::any_of(type.record->bases, isNarrowBase) ||
         std::ranges::any_of(type.record->fields, isNarrowField);
}

/// Above 16 bytes Clang judges by the first two eightbytes alone, and overlooks an array of several
/// elements. Each part of a struct must fill it, so only a union gains a register by that.
Fit Classifier::addWideAsClang(const Type &type, Classes &classes) {
  if (type.is(TypeKind::Array) && type.count != 1)
    return Fit::Registers;
  const bool isRegisterSized = std::has_single_bit(type.size) && type.size <= vectorSize_;
  Classes own = {};
  if (!isRegisterSized || isDivided(type) || addParts(type, 0, own) == Fit::Memory ||
      own[0] != Class::Sse || own[1] != Class::SseUp)
    return Fit::Memory;
  for (uint64_t index = 0; index < eightbytesOf(type, 0); ++index)
    classes[index] = mergeClasses(classes[index], index == 0 ? Class::Sse : Class::SseUp);
  return Fit::Registers;
}

/// Classifies the parts, applies the ABI's "post merger cleanup", and merges the outcome.
Fit Classifier::addAggregate(const Type &type, uint64_t offset, Classes &classes) {
  const uint64_t count = eightbytesOf(type, offset);
  if (count == 0 && !isClang_ && !needsAddress(type))
    return Fit::Registers;
  if (isClang_ && type.size > 16)
    return offset == 0 ? addWideAsClang(type, classes) : Fit::Memory;
  Classes own = {};
  if (addParts(type, offset, own) == Fit::Memory)
    return Fit::Memory;
  const uint64_t first = offset / 8;
  for (uint64_t index = first; index < own.size() && index < first + count; ++index) {
    const Class before = index == first ? Class::None : own[index - 1];
    Class &current = own[index];
    if (current == Class::Memory || (current == Class::X87Up && before != Class::X87))
      return Fit::Memory;
    if (count > 2 && current != (index == first ? Class::Sse : Class::SseUp))
      return Fit::Memory;
    if (current == Class::SseUp && before != Class::Sse && before != Class::SseUp)
      current = Class::Sse;
    classes[index] = mergeClasses(classes[index], current);
  }
  return Fit::Registers;
}

/// A lone scalar keeps its type, which spares the optimiser casts and shifts.
Carrier Classifier::integerAt(size_t index, uint64_t size) const {
  const Occupants &occupants = occupants_[index];
  if (occupants.carrier && occupants.areAlike && occupants.carrier->size() == occupants.usedBytes)
    return *occupants.carrier;
  return integerCarrier(std::min<uint64_t>(8, size - index * 8));
}

Carrier Classifier::floatsAt(size_t index, uint64_t width) const {
  const Occupants &occupants = occupants_[index];
  const Carrier first = occupants.carrier.value_or(Carrier());
  if (width > 8 && first.size() == width)
    return first;
  if (width > 8)
    return {Carrier::Kind::Double, 64, static_cast<uint32_t>(width / 8)};
  if (!occupants.areAlike || first.lanes != 0 || first.bits >= 64)
    return occupants.usedBytes <= 4 ? Carrier{Carrier::Kind::Float, 32}
                                    : Carrier{Carrier::Kind::Double, 64};
  if (occupants.usedBytes == first.size())
    return first;
  return {first.kind, first.bits, (occupants.usedBytes <= 4 ? 32 : 64) / first.bits};
}

std::vector<Piece> Classifier::piecesOf(const Classes &classes, uint64_t size) const {
  std::vector<Piece> pieces;
  for (size_t index = 0; index * 8 < size; ++index) {
    const auto offset = static_cast<uint32_t>(index * 8);
    if (classes[index] == Class::Integer) {
      pieces.push_back({offset, integerAt(index, size), {Location::Kind::General}});
    } else if (classes[index] == Class::X87) {
      pieces.push_back({offset, {Carrier::Kind::X87, 80}, {Location::Kind::X87}});
    } else if (classes[index] == Class::Sse) {
      size_t end = index + 1;
      while (end < classes.size() && classes[end] == Class::SseUp)
        ++end;
      pieces.push_back({offset, floatsAt(index, (end - index) * 8), {Location::Kind::Vector}});
    }
  }
  return pieces;
}

} // namespace

Classification classifyEightbytes(const Target &target, const Type &type, uint64_t vectorSize) {
  // COMPLEX_X87 is the one class that is no merger of its parts.
  if (type.is(TypeKind::Complex) && carrierOf(*type.element).kind == Carrier::Kind::X87) {
    const Carrier part = carrierOf(*type.element);
    return Eightbytes{{0, part, {Location::Kind::X87}}, {16, part, {Location::Kind::X87}}};
  }
  Classifier classifier(vectorSize, target.followsClang());
  Classes classes = {};
  if (classifier.add(type, 0, classes) == Fit::Memory)
    return InMemory{};
  return classifier.piecesOf(classes, type.size);
}

} // namespace tenon::abi
