// The labels of the source, and their addresses.
#pragma once

#include "lower/body.h"

namespace tenon::lower {

emit::Label labelOf(Body &body, const clang::LabelDecl *label);
/// The value of `&&label`, in the function that is being lowered.
llvm::Constant *addressOfLabel(Body &body, const clang::LabelDecl *label);

} // namespace tenon::lower
