// Declaring and defining the functions of the C API.
#pragma once

#include "emit/api/emitter.h"

namespace tenon::emit::api {

/// A part of Body: what a function that the library defines has received.
struct Frame {
  const abi::Function *function = nullptr;
  abi::Variant variant = abi::Variant::Complete;
  Address object;
  /// The VTT or Microsoft's flags, if the variant has them.
  llvm::Value *hidden = nullptr;
  llvm::SmallVector<llvm::Value *, 4> parameters;
  /// Null for void, and for what the ABI alone has a structor return.
  const abi::Type *resultType = nullptr;
  Address result;
  Label exit = {};
};

/// A part of the module: how many bodies are under way.
struct OpenBodies {
  unsigned count = 0;
};

/// The variant that stands for `wanted` under the emitter's ABI.
abi::Variant actualVariant(Emitter &emitter, const abi::Function &function, abi::Variant wanted);
/// Null after a failure.
std::optional<abi::EntryPoint> entryPoint(Emitter &emitter, const abi::Function &function,
                                          abi::Variant variant, abi::Types extra = {});
/// Declares the variant, and queues its definition if nobody else has one. Null after a failure.
llvm::Constant *addressOf(Emitter &emitter, const abi::Function &function, abi::Variant variant);

/// Defines one variant. `emitCode` stands between the prologue and the epilogue.
void defineVariant(Emitter &emitter, const abi::Function &function, abi::Variant variant,
                   llvm::IRBuilder<> &builder, llvm::function_ref<void(Body &)> emitCode);

/// Defines the implicit members and thunks that have been referred to. Returns whether there were
/// any.
bool definePendingFunctions(Emitter &emitter);

} // namespace tenon::emit::api
