// The instructions that move the lanes of vectors about. What no instruction of SSE2's does goes
// through memory.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

void selectExtractElement(Body &body, const llvm::ExtractElementInst &extract);
void selectInsertElement(Body &body, const llvm::InsertElementInst &insert);
void selectShuffle(Body &body, const llvm::ShuffleVectorInst &shuffle);

} // namespace tenon::backend::baseline
