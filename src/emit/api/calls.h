// Calls through the C API.
#pragma once

#include "emit/api/emitter.h"

namespace tenon::emit::api {

/// For a type that lives in memory: a class, or an atomic one.
inline bool isCopiedAsBytes(const abi::Type &type) {
  return !type.is(abi::TypeKind::Record) || type.record->facts.isTriviallyCopyable;
}

/// What a call passes, by role.
struct CallValues {
  /// Of the function's own class.
  Address object = {};
  llvm::Value *hidden = nullptr;
  llvm::ArrayRef<LLVMValueRef> arguments = {};
  /// Where a result of class type goes, if the caller has chosen.
  LLVMValueRef result = nullptr;
};

/// These return the result, its address, or for void the call itself. Null after a failure.
llvm::Value *callDirectly(Body &body, const abi::Function &function, abi::Variant variant,
                          const CallValues &values);
llvm::Value *callVirtually(Body &body, const abi::Function &function, abi::Variant variant,
                           const CallValues &values);

/// The caller's array. If that is null, there is a failure.
std::optional<llvm::ArrayRef<LLVMValueRef>> takeArguments(Body &body, const LLVMValueRef *arguments,
                                                          size_t count);

} // namespace tenon::emit::api
