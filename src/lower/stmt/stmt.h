// Statements.
#pragma once

#include "lower/body.h"

namespace tenon::lower {

void emitStmt(Body &body, const clang::Stmt *stmt);

} // namespace tenon::lower
