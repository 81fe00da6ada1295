// What a front end says about the symbols of Itanium classes and types.
#pragma once

#include "emit/core/class_symbols.h"

namespace tenon::emit::itanium {

/// A type, as far as its `std::type_info` tells.
struct TypeShape {
  enum class Kind : uint8_t { Fundamental, Enum, Array, Function, Class, Pointer, MemberPointer };

  Kind kind = Kind::Fundamental;
  /// Null if the class is incomplete.
  const abi::Record *record = nullptr;

  /// What a pointer of either kind points to, less the qualifiers that follow.
  TypeHandle pointee = nullptr;
  bool isConst = false;
  bool isVolatile = false;
  bool isRestrict = false;
  bool isNoexcept = false;
  /// The pointee is an incomplete class, or leads to one through pointers.
  bool reachesIncompleteClass = false;

  /// The class of a member pointer.
  TypeHandle owner = nullptr;
  bool ownerIsIncomplete = false;
};

class Symbols : public ClassSymbols {
public:
  virtual std::string vtableName(const abi::Record &record) = 0;
  virtual std::string vttName(const abi::Record &record) = 0;
  virtual std::string constructionVtableName(const abi::Record &record, abi::Subobject base) = 0;
  virtual TypeShape shapeOf(TypeHandle type) = 0;
};

} // namespace tenon::emit::itanium
