// Lvalues, and how they are read and written.
#pragma once

#include "lower/body.h"

namespace tenon::abi {
struct Field;
}

namespace tenon::lower {

/// How an access was reached, for type-based alias analysis.
struct AccessPath {
  /// The outermost record that member accesses started from, or null.
  const clang::RecordDecl *base = nullptr;
  uint64_t offset = 0;
  bool mayAliasAnything = false;
};

struct LValue {
  enum class Kind : uint8_t { Memory, BitField, VectorElement, Swizzle, Register, Choice };

  /// For a bit-field, the address of its record; for elements, that of their vector.
  Address address;
  clang::QualType type;
  Kind kind = Kind::Memory;
  AccessPath path = {};
  const abi::Field *bitField = nullptr;
  /// The element's index, a constant vector of indices, the register's name as metadata, or an
  /// index into `alternatives`.
  llvm::Value *selector = nullptr;
  clang::QualType vectorType = {};
  /// What a `?:` may have chosen, where one is a bit-field or a register. `address` serves for all.
  llvm::ArrayRef<LValue> alternatives = {};

  bool isVolatile() const { return type.isVolatileQualified(); }
};

/// Memory that an expression is to initialise. Whoever supplies it arranges its destruction.
struct Slot {
  Address address;
  bool isVolatile = false;
  /// Its tail padding may belong to another object, as for a base or `[[no_unique_address]]`.
  bool mayOverlap = false;
};

/// The object of `type` that `pointer` points to, aligned as that type promises.
LValue lvalueAt(Body &body, llvm::Value *pointer, clang::QualType type);
/// A member of `record`. For a reference member this is the object referred to.
LValue memberOf(Body &body, const LValue &record, const clang::FieldDecl *field);
/// The member's own storage, even if it is a reference.
LValue memberStorageOf(Body &body, const LValue &record, const clang::FieldDecl *field);

/// Reads a scalar, in its value form. Atomic and volatile types are honoured.
llvm::Value *load(Body &body, const LValue &source);
/// Assigns a scalar, and returns the value that the lvalue then has.
llvm::Value *store(Body &body, llvm::Value *value, const LValue &target);
/// Gives a scalar its first value: never an atomic operation.
void storeInitial(Body &body, llvm::Value *value, const LValue &target);

/// Copies the bytes of a trivially copyable object.
void copyObject(Body &body, Slot target, Address source, clang::QualType type,
                bool sourceIsVolatile = false);
/// Zero-initialises an object: null member pointers are not always zero bytes.
void zeroObject(Body &body, Slot target, clang::QualType type);

} // namespace tenon::lower
