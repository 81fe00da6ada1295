// Return statements.
#pragma once

#include "lower/context/body.h"

namespace tenon::lower {

void emitReturn(Body &body, const clang::ReturnStmt *stmt);
/// Whether `stmt` returns a call from one `swiftasynccall` function to another. That is a tail
/// call, unless something of the frame has to outlive it.
bool returnsAsynchronousCall(Body &body, const clang::ReturnStmt *stmt);

} // namespace tenon::lower
