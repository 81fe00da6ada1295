// The bodies of thunks, under either ABI.
#pragma once

#include "abi/layout/thunk.h"
#include "emit/core/call_layout.h"

namespace tenon::emit {

/// The thunks that other units may expect to come with the definition of `method`: all of
/// Itanium's, and those of Microsoft's that adjust the result.
std::vector<abi::Thunk> thunksDefinedWith(ModuleBuilder &module, const abi::Method &method);

/// Variadic arguments, and those that were built in place, can only be left where they are.
inline bool forwardsByTailCall(const CallLayout &layout) {
  return layout.signature.isVariadic || layout.plan.buildsInPlace;
}

/// Fills the empty `thunk`, which has `layout` and the attributes of the method that it calls.
/// One that `forwardsByTailCall` cannot adjust its result in this way.
void defineThunk(ModuleBuilder &module, llvm::Function &thunk, const CallLayout &layout,
                 llvm::Constant *method, const abi::Thunk &plan);

/// Fills `thunk` with a copy of `method`, which must be defined. Nothing else can both pass on
/// such arguments and adjust the result.
void defineThunkAsCopy(ModuleBuilder &module, llvm::Function &thunk, const CallLayout &layout,
                       llvm::Function &method, const abi::Thunk &plan);

/// The layout for a thunk to a method whose parameter types are incomplete: it names `this` alone,
/// and leaves the other registers and the stack as they are.
const CallLayout &opaqueThunkLayout(ModuleBuilder &module, abi::Convention convention);

} // namespace tenon::emit
