// What attributes of the source add to one call.
#pragma once

#include "lower/body.h"
#include "lower/call/prototype.h"

namespace tenon::lower {

/// The !srcloc node by which the back end's diagnostics find their place in the source.
llvm::MDNode *placeForBackEnd(Body &body, clang::SourceLocation location);

/// Marks a call that was just emitted: inlining, its place for diagnostics, its result's alignment.
/// `callee` is a function, a pointer to one, or null.
void addCallHints(Body &body, llvm::CallBase &call, const Prototype &prototype,
                  const clang::Decl *callee, clang::SourceLocation location);

} // namespace tenon::lower
