// The owner of one target's types, records and plans.
#pragma once

#include "abi/model/error.h"
#include "abi/model/record.h"
#include "abi/model/target.h"
#include "abi/model/type.h"

#include <memory>
#include <string>

namespace tenon::abi {

/// Everything it hands out lives as long as it does. Models share nothing, and one model serves
/// one thread at a time.
class Model {
public:
  explicit Model(const Target &target);
  Model(const Model &) = delete;
  Model &operator=(const Model &) = delete;
  ~Model();

  const Target &target() const { return target_; }

  const Type &voidType();
  const Type &boolType();
  /// `bits` is rounded up to 8, 16, 32, 64 or 128, and cut to the last.
  const Type &integerType(uint32_t bits, bool isSigned);
  const Type &floatType(FloatFormat format);
  /// `__mfp8`.
  const Type &modalFloatType();
  /// `size` is given only where it is not the target's usual one, as for `__ptr32`.
  const Type &pointerType(uint32_t addressSpace = 0, uint32_t size = 0);
  const Type &nullPointerType();
  const Type &memberPointerType(const Record &owner, bool isMethod, Inheritance inheritance);

  Result<const Type *> bitIntType(uint32_t bits, bool isSigned);
  Result<const Type *> complexType(const Type &element);
  Result<const Type *> vectorType(const Type &element, uint64_t count);
  Result<const Type *> arrayType(const Type &element, uint64_t count);
  Result<const Type *> atomicType(const Type &value);
  /// `type` with its alignment raised or lowered and its size kept, as by a typedef's attribute.
  Result<const Type *> alignedType(const Type &type, uint64_t alignment);

  /// A new, incomplete record.
  Record &declareRecord(std::string name);
  /// For layout: gives the record's type the size and alignment that `record.layout` has.
  void markComplete(Record &record);

  bool owns(const Type &type) const;

  /// The one `Cache` of this model, made on first use. Planners keep their results in these.
  template <typename Cache> Cache &cache() {
    std::shared_ptr<void> &slot = cacheSlot(&cacheKey<Cache>);
    if (!slot)
      slot = std::make_shared<Cache>();
    return *static_cast<Cache *>(slot.get());
  }

private:
  struct Storage;
  template <typename Cache> static inline char cacheKey = 0;

  std::shared_ptr<void> &cacheSlot(const void *key);
  const Type &intern(const Type &type);

  Target target_;
  std::unique_ptr<Storage> storage_;
};

/// No object may be larger: its size in bits must fit in 64 bits with room to spare.
constexpr uint64_t maxObjectSize = (uint64_t{1} << 61) - 1;

/// A power of two, up to 4 GiB.
constexpr bool isValidAlignment(uint64_t alignment) {
  return alignment != 0 && (alignment & (alignment - 1)) == 0 && alignment <= uint64_t{1} << 32;
}

/// A member pointer is a row of integers, of which the first may be a function's address instead.
struct MemberPointerShape {
  unsigned fieldCount;
  unsigned integerSize;
  bool startsWithFunction;
};
MemberPointerShape shapeOfMemberPointer(const Target &target, const Type &memberPointer);

/// False for void and for a record that is not laid out.
inline bool isComplete(const Type &type) {
  return !type.is(TypeKind::Void) && (!type.is(TypeKind::Record) || type.record->isComplete);
}

} // namespace tenon::abi
