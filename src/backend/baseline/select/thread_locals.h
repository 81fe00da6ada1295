// The address of a thread-local variable, in the four models of "ELF Handling For Thread-Local
// Storage". The linker rewrites these sequences, so each must be just as that document has it.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

void selectThreadLocalAddress(Body &body, const llvm::CallBase &call);
void selectThreadPointer(Body &body, const llvm::CallBase &call);

} // namespace tenon::backend::baseline
