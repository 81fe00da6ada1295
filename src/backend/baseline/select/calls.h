// Calls: those of the program, and those that stand for an instruction.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

struct CallArgument {
  const llvm::Value *value;
  /// To 64 bits, or to 128 for a wider integer.
  Extension extension = Extension::Any;
  /// If there is one, `value` points to what is to be copied to the stack.
  llvm::Type *copiedType = nullptr;
  llvm::MaybeAlign copyAlignment = {};
};

/// A call of a function or through a pointer, up to its result. Returns where the instruction that
/// calls begins and ends.
std::pair<uint32_t, uint32_t> selectCall(Body &body, const llvm::CallBase &call);

/// Calls a function of the C library or of the compiler's runtime, on behalf of `instruction`.
void callRuntime(Body &body, const llvm::Instruction &instruction, llvm::StringRef name,
                 llvm::ArrayRef<CallArgument> arguments);
/// The registers have been filled already.
void callRuntime(Body &body, llvm::StringRef name);

/// Takes the value of `result` from where a call has just left it.
void receiveResult(Body &body, const llvm::Instruction &result);
/// Whether `receiveResult` has already given this part of a result its register.
bool isReceivedApart(const llvm::ExtractValueInst &part);

} // namespace tenon::backend::baseline
