// ThrowInfo: the table that tells Microsoft's runtime which handlers take a thrown object.
#pragma once

#include "emit/core/exceptions.h"

namespace tenon::abi {
struct Record;
}

namespace tenon::emit::microsoft {

struct ThrownType {
  const abi::Type &type;
  /// The class that is thrown, or that a thrown pointer points to.
  const abi::Record *record = nullptr;
  /// True for `nullptr_t`, and for pointers to objects.
  bool convertsToVoidPointer = false;
  PointeeQualifiers qualifiers = {};
};

/// One type that the thrown object may be caught as.
struct CatchableType {
  /// The thrown class or one of its bases; for a thrown pointer, what it points to. If it is null,
  /// this is `void *` or else the thrown type.
  const abi::Record *record = nullptr;
  bool isVoidPointer = false;
  uint32_t size = 0;
  /// The way to the base: through the vbtable entry at byte `vbtableOffset`, unless `vbptrOffset`
  /// is negative, and then on by `offset`.
  uint32_t offset = 0;
  int32_t vbptrOffset = -1;
  uint32_t vbtableOffset = 0;
};

/// The symbols and facts that only the front end has, for one thrown type.
class ThrowInfoSource {
public:
  struct Symbol {
    std::string name;
    /// The type is not visible to other units.
    bool isLocal = false;
  };
  struct Catchable {
    Symbol symbol;
    llvm::Constant *descriptor = nullptr;
    /// The copy constructor or its closure, unless a class is copied bytewise.
    llvm::Constant *copyFunction = nullptr;
    bool isBadAlloc = false;
  };

  virtual ~ThrowInfoSource() = default;
  virtual Symbol throwInfoSymbol(uint32_t catchableCount) = 0;
  virtual Symbol arraySymbol(uint32_t catchableCount) = 0;
  virtual Catchable describe(const CatchableType &type) = 0;
  /// The complete destructor, or null if it is trivial.
  virtual llvm::Constant *destructor() = 0;
};

llvm::Constant *addressOfThrowInfo(ModuleBuilder &module, const ThrownType &thrown,
                                   ThrowInfoSource &source);

} // namespace tenon::emit::microsoft
