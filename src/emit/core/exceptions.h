// Throwing and catching C++ exceptions, under either ABI.
#pragma once

#include "emit/core/scopes.h"

namespace tenon::abi {
struct Type;
}

namespace tenon::emit {

/// Lets the module's calls unwind, under its target's ABI. C code runs cleanups and never catches.
void enableUnwinding(ModuleBuilder &module, bool isCxx);

/// The qualifiers of what a pointer or member pointer points to. Microsoft's type descriptors for
/// exceptions leave them out, and flags carry them instead.
struct PointeeQualifiers {
  bool isConst = false;
  bool isVolatile = false;
  bool isUnaligned = false;

  uint32_t flags() const {
    return (isConst ? 1 : 0) | (isVolatile ? 2 : 0) | (isUnaligned ? 4 : 0);
  }
};

struct Thrown {
  const abi::Type &type;
  /// Itanium: the type_info. Microsoft: the ThrowInfo.
  llvm::Constant *description;
  /// Itanium: the complete destructor, unless it is trivial.
  llvm::Constant *destructor = nullptr;
};

/// Both end the block.
void emitThrow(FunctionBuilder &function, const Thrown &thrown,
               llvm::function_ref<void(Address)> initialize);
void emitRethrow(FunctionBuilder &function);

/// As it stands, this is `catch (...)`.
struct CatchClause {
  /// The type_info or type descriptor of `type`.
  llvm::Constant *typeInfo = nullptr;
  /// What is caught, or referred to.
  const abi::Type *type = nullptr;
  bool isReference = false;
  /// `type` is a pointer in the language's sense, which `nullptr_t` is not.
  bool isPointer = false;
  PointeeQualifiers qualifiers = {};
  /// A stack slot for the parameter, which holds a pointer for a reference. It is optional.
  Address parameter = {};
  /// Itanium: runs a non-trivial copy constructor. Microsoft's runtime does that itself.
  llvm::unique_function<void(Address source) const> copy = nullptr;
  /// False if the destructor of every exception is known not to throw.
  bool destructorMayThrow = true;
};

/// Emits a try block. `emitHandler` is called for each clause, with its parameter initialised and
/// in a scope of its own, unless nothing that `emitGuarded` emits can throw.
void emitTry(FunctionBuilder &function, llvm::ArrayRef<CatchClause> clauses,
             llvm::function_ref<void()> emitGuarded, llvm::function_ref<void(size_t)> emitHandler);

/// Runs `emitFinal` however `emitGuarded` is left. Unlike a cleanup it is emitted once at most, and
/// it may throw or jump away, which abandons an exception. For landing pads.
void emitFinally(FunctionBuilder &function, llvm::function_ref<void()> emitGuarded,
                 llvm::function_ref<void()> emitFinal);

} // namespace tenon::emit
