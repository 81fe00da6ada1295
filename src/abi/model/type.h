// Types, as far as an ABI tells them apart.
#pragma once

#include "abi/model/target.h"

#include <cstdint>

namespace tenon::abi {

struct Record;

enum class TypeKind : uint8_t {
  Void,
  Bool,
  /// Characters and enumerations too.
  Integer,
  BitInt,
  Float,
  /// References, `nullptr_t` and pointers to functions too.
  Pointer,
  Complex,
  Vector,
  Array,
  Atomic,
  Record,
  DataMemberPointer,
  MethodPointer,
};

/// How general a pointer to a member of some class must be under the Microsoft ABI.
enum class Inheritance : uint8_t { Single, Multiple, Virtual, Unspecified };

/// Made and owned by a Model, which keeps one of each: equal types have equal addresses.
struct Type {
  TypeKind kind = TypeKind::Void;
  /// Integer and BitInt.
  bool isSigned = false;
  /// Integer: AArch64's `__mfp8`, a byte without arithmetic that travels in a vector register.
  bool isModalFloat = false;
  /// Pointer: `nullptr_t`, which __fastcall keeps out of registers.
  bool isNullPointer = false;
  /// Float.
  FloatFormat format = FloatFormat::Double;
  /// Member pointers under the Microsoft ABI.
  Inheritance inheritance = Inheritance::Single;
  /// The alignment comes from an attribute, here or on an element, and Microsoft's packing
  /// leaves it alone.
  bool alignmentIsRequired = false;
  /// Bool (1), Integer and BitInt: the bits of the value.
  uint32_t bits = 0;
  /// Pointer. The numbers are LLVM's.
  uint32_t addressSpace = 0;
  /// Types are numbered from zero within their model, for use as an index.
  uint32_t id = 0;

  /// In bytes. Void, and a record that is not laid out yet, have size 0.
  uint64_t size = 0;
  uint64_t alignment = 1;

  /// Complex, Vector, Array and Atomic. A vector of Bool has one bit for each element.
  const Type *element = nullptr;
  /// Vector and Array. Zero for an array of unknown bound.
  uint64_t count = 0;
  /// Record, and the class of a member pointer, which may be incomplete.
  const Record *record = nullptr;
  /// Set if this is another type with its alignment changed, as by an attribute on a typedef.
  const Type *natural = nullptr;

  bool is(TypeKind other) const { return kind == other; }
  bool isIntegral() const {
    return is(TypeKind::Bool) || is(TypeKind::Integer) || is(TypeKind::BitInt);
  }
  bool isMemberPointer() const {
    return is(TypeKind::DataMemberPointer) || is(TypeKind::MethodPointer);
  }
  bool isBoolVector() const { return is(TypeKind::Vector) && element->is(TypeKind::Bool); }

  /// This type with all array dimensions taken off.
  const Type &innermostElement() const {
    const Type *type = this;
    while (type->is(TypeKind::Array))
      type = type->element;
    return *type;
  }
};

/// The 32-bit fields that follow the first in a Microsoft member pointer, in their order. The first
/// is the function, or the member's offset in 32 bits.
struct MemberPointerFields {
  bool thisOffset = false;
  bool vbptrOffset = false;
  bool vbtableOffset = false;

  unsigned count() const { return unsigned{thisOffset} + vbptrOffset + vbtableOffset; }
};

inline MemberPointerFields microsoftFieldsOf(const Type &memberPointer) {
  Inheritance model = memberPointer.inheritance;
  return {.thisOffset = memberPointer.is(TypeKind::MethodPointer) && model >= Inheritance::Multiple,
          .vbptrOffset = model == Inheritance::Unspecified,
          .vbtableOffset = model >= Inheritance::Virtual};
}

/// `alignment` is a power of two.
constexpr uint64_t alignUp(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

} // namespace tenon::abi
