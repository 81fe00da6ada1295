// The planners of the conventions, and what they share.
#pragma once

#include "abi/callconv/call_plan.h"
#include "abi/model/record.h"

namespace tenon::abi {

CallPlan planSystemV(const Target &target, const Signature &signature);
CallPlan planAapcs64(const Target &target, const Signature &signature);
CallPlan planWin64(const Target &target, const Signature &signature);
CallPlan planI386(const Target &target, const Signature &signature);
CallPlan planWin32(const Target &target, const Signature &signature);
/// These only classify, and leave the locations to `placeInBanks`.
CallPlan classifyRegCall(const Target &target, const Signature &signature);
CallPlan classifySwift(const Target &target, const Signature &signature);

/// The convention of `signature`, which is never Default.
inline Convention conventionOn(const Target &target, const Signature &signature) {
  return signature.convention == Convention::Default ? defaultConventionOf(target)
                                                     : signature.convention;
}

/// What an argument matches in the callee's declaration.
enum class Matches : uint8_t { Parameter, Ellipsis };
inline Matches matchOf(const Signature &signature, size_t index) {
  return signature.isVariadic && index >= signature.requiredCount ? Matches::Ellipsis
                                                                  : Matches::Parameter;
}

constexpr Carrier pointerCarrier{Carrier::Kind::Pointer, 64};
constexpr Carrier integerCarrier(uint64_t bytes) {
  return {Carrier::Kind::Integer, static_cast<uint32_t>(bytes * 8)};
}
/// The carrier that is the type itself, for an integer, pointer, float or vector.
Carrier carrierOf(const Type &scalar);
/// The same for a vector, without the lanes that only pad it.
Carrier lanesOf(const Type &vector);

/// The type without `_Atomic` and without a typedef's alignment, neither of which moves it.
const Type &plainType(const Type &type);
/// The same for a parameter: a transparent union gives its first member.
const Type &parameterType(const Type &type);
/// An atomic record as the record itself, which is how GCC passes it, unless `_Atomic` has padded
/// it.
const Type &withoutAtomic(const Type &type);
/// A class that must have an address at all times.
bool needsAddress(const Type &type);

/// A record, or an array of them, with nothing in it but padding. A member of an empty C++ class
/// is something, unless it may share its address.
bool holdsNoData(const Type &type);
bool holdsNoData(const Field &field);
/// Whether g++'s rules for arrays of no elements hold in `record`, and not gcc's.
inline bool isOnlyCxx(const Record &record) {
  return record.facts.isCxx && !record.facts.isSharedWithC;
}
/// Whether `field` is the array of unknown bound that ends `record`.
bool isFlexibleArray(const Record &record, const Field &field);
/// GCC's wider notion: a record with only unnamed bit-fields, arrays of no elements and such
/// records.
bool isAllPadding(const Type &type);

/// Whether the Microsoft C++ ABI sends a result to memory whatever its size. `isVectorAggregate`
/// says that __vectorcall has registers for its members.
bool microsoftReturnsInMemory(const Target &target, const Signature &signature,
                              bool isVectorAggregate);

/// An address in the place of a value of `type`. Its location is left to be set.
Passing passByReference(const Type &type);
/// A scalar of `type`, which `declared` is passed as. LLVM can be given it directly only if it is
/// of the kind that was declared, and not a transparent union or an atomic.
Passing passScalar(const Type &declared, const Type &type, Extension extension,
                   std::vector<Piece> pieces);

/// The grant within `passing`, which may be const. Null if its way has none.
template <typename AnyPassing> auto *findGrant(AnyPassing &passing) {
  if (auto *direct = std::get_if<Passing::Direct>(&passing.way))
    return &direct->grant;
  if (auto *coerced = std::get_if<Passing::Coerced>(&passing.way))
    return &coerced->grant;
  auto *address = std::get_if<Passing::ByReference>(&passing.way);
  return address ? &address->grant : nullptr;
}

} // namespace tenon::abi
