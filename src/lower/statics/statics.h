// Dynamic initialisation and destruction of objects with static or thread storage.
#pragma once

#include "lower/expr/lvalue.h"

namespace tenon::lower {

/// Keeps a place in the order of initialisation for a variable whose definition may come later.
void reserveInitializationOrder(Unit &unit, const clang::VarDecl *variable);
/// Arranges for a non-local variable that was just defined to be initialised, if
/// `needsDynamicInit`, and destroyed, if its type needs that.
void scheduleGlobalLifetime(Unit &unit, const clang::VarDecl *variable,
                            llvm::GlobalVariable &global, bool needsDynamicInit);
/// Runs a function with the `constructor` attribute before the variables of its priority.
void scheduleConstructorFunction(Unit &unit, llvm::Function &function, int priority);

/// The declaration of a static or thread-local variable in a function: defines it, and initialises
/// it on the first pass.
void emitStaticLocal(Body &body, const clang::VarDecl *variable);
/// The address of a thread-local variable's storage in this thread, initialised if it must be.
llvm::Value *emitThreadLocalAddress(Body &body, const clang::VarDecl *variable);
/// Destroys `object`, which is `owner` or a temporary that it extends, when the program or the
/// thread ends. The pointer is the global itself.
void registerStaticDestructor(Body &body, const clang::VarDecl *owner, Address object,
                              clang::QualType type);
/// Emits the unit's start-up functions and thread-local wrappers, after all definitions.
void finishStatics(Unit &unit);

} // namespace tenon::lower
