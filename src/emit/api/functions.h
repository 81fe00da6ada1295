// The symbols of the functions of the C API.
#pragma once

#include "emit/api/emitter.h"
#include "llvm/ADT/SetVector.h"

namespace tenon::emit::api {

inline bool isStructor(const abi::Function &function) {
  return function.is(abi::Function::Kind::Constructor) ||
         function.is(abi::Function::Kind::Destructor);
}

/// Both are empty after a failure.
std::optional<abi::EntryPoint> callable(Emitter &emitter,
                                        const abi::Result<abi::EntryPoint> &entry);
std::optional<abi::EntryPoint> entryPoint(Emitter &emitter, const abi::Function &function,
                                          abi::Variant variant, abi::Types extra = {});
std::string nameInModule(const abi::Function &function, abi::Variant variant);
/// Declares the variant that does the job of `wanted`, and queues its definition if nobody else has
/// one. Null after a failure.
llvm::Constant *addressOf(Emitter &emitter, const abi::Function &function, abi::Variant wanted);
/// The empty function for a definition. Null after a failure.
llvm::Function *claimDefinition(Emitter &emitter, const CallLayout &layout, llvm::StringRef name);

/// A part of the module: the defaulted members that it refers to, which each unit defines.
struct DefaultedMembers {
  llvm::SetVector<std::pair<const abi::Function *, abi::Variant>> used;
  size_t defined = 0;
};

} // namespace tenon::emit::api
