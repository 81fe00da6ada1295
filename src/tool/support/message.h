// Messages that have no source location.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace tenon::tool {

/// Prints "tenon: error: MESSAGE" and returns the exit status for it.
int reportError(const llvm::Twine &message);

/// Reports the error, if it is one, and returns the exit status.
int exitStatusOf(llvm::Error error);

/// Prints "tenon: warning: MESSAGE".
void reportWarning(const llvm::Twine &message);

/// Prints "tenon: note: MESSAGE".
void reportNote(const llvm::Twine &message);

} // namespace tenon::tool
