// The start and the end of any body, and the functions that the source does not declare.
#pragma once

#include "emit/core/call/call_layout.h"
#include "lower/context/body.h"

namespace tenon::lower {

/// Every body starts with the first of these, and ends with the second. `location` serves a helper.
void beginBody(Body &body, clang::SourceLocation location = {});
void finishBody(Body &body);

/// Defines an internal function that the source does not declare, with the unit's default
/// attributes and debug info at `location`. If control falls out of `emitCode`, it returns void.
llvm::Function *defineHelper(Unit &unit, const llvm::Twine &name, llvm::FunctionType *type,
                             clang::SourceLocation location,
                             llvm::function_ref<void(Body &)> emitCode);
/// One that is called just as `model` is, so that it can pass its arguments on with a jump.
llvm::Function *
defineHelperLike(Unit &unit, const llvm::Twine &name, const clang::FunctionDecl *model,
                 llvm::function_ref<void(Body &, const emit::CallLayout &)> emitCode);

} // namespace tenon::lower
