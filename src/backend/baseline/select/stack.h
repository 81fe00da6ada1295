// Makes and leaves the frame, gives variables their room, and keeps the stack from being overrun.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

/// A guess, since the size is known only at the end.
FrameKind likelyFrameOf(const llvm::Function &function);
void enterFrame(Body &body);
void leaveFrame(Body &body);
/// Adds what is needed after the function's last block.
void completeFrame(Body &body);

/// Gives room to each `alloca` of a fixed size in the entry block, and sets the guard above them.
void allocateVariables(Body &body);
void selectAlloca(Body &body, const llvm::AllocaInst &variable);

/// The function must have a guard. This uses only the scratch register.
void checkStackGuard(Body &body);

} // namespace tenon::backend::baseline
