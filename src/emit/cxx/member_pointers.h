// Pointers to members, under either ABI.
#pragma once

#include "emit/core/function/function_builder.h"

namespace tenon::abi {
struct Method;
struct Type;
} // namespace tenon::abi

namespace tenon::emit {

/// Between pointers to members of a class and of one of its non-virtual bases, either way.
struct MemberPointerConversion {
  const abi::Type &from;
  const abi::Type &to;
  /// The offset of the base in the derived class; negated if the conversion is to the base.
  int64_t offset = 0;
};

/// Each `type` is that of the member pointer, and values are of its `valueType`. A class that has
/// a definition must have been laid out.
class MemberPointers {
public:
  virtual ~MemberPointers() = default;

  virtual llvm::Constant *null(const abi::Type &type) = 0;
  /// These three point to members that the type's own class declares.
  virtual llvm::Constant *toField(const abi::Type &type, uint64_t offset) = 0;
  virtual llvm::Constant *toFunction(const abi::Type &type, llvm::Constant *function) = 0;
  virtual llvm::Constant *toVirtualMethod(const abi::Type &type, const abi::Method &method) = 0;

  /// Converts a constant that is not null.
  virtual llvm::Constant *convertConstant(llvm::Constant *value,
                                          const MemberPointerConversion &conversion) = 0;
  virtual llvm::Value *convert(FunctionBuilder &function, llvm::Value *value,
                               const MemberPointerConversion &conversion) = 0;
  /// Between unrelated types of the same size. Null stays null.
  virtual llvm::Value *reinterpret(FunctionBuilder &function, llvm::Value *value,
                                   const abi::Type &from, const abi::Type &to) = 0;

  virtual llvm::Value *isSet(FunctionBuilder &function, llvm::Value *value,
                             const abi::Type &type) = 0;
  virtual llvm::Value *areEqual(FunctionBuilder &function, llvm::Value *left, llvm::Value *right,
                                const abi::Type &type) = 0;

  virtual llvm::Value *fieldAddress(FunctionBuilder &function, llvm::Value *object,
                                    llvm::Value *value, const abi::Type &type) = 0;
  /// `typeName` is for a module whose calls name their slots (table_types.h), and otherwise null.
  virtual BoundMethod methodTarget(FunctionBuilder &function, llvm::Value *object,
                                   llvm::Value *value, const abi::Type &type,
                                   llvm::Metadata *typeName) = 0;
};

} // namespace tenon::emit
