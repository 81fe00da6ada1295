// Direct calls of destructors.
#pragma once

#include "lower/body.h"

namespace tenon::lower {

/// Calls a variant that does not delete. `object` is of the destructor's own class.
void callDestructor(Body &body, clang::GlobalDecl variant, Address object,
                    llvm::Value *vtt = nullptr);

} // namespace tenon::lower
