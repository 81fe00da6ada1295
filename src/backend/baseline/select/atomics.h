// Atomic operations on up to eight bytes. x86-64 orders every access but a store before a load.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

void selectAtomicLoad(Body &body, const llvm::LoadInst &load);
void selectAtomicStore(Body &body, const llvm::StoreInst &store);
void selectAtomicUpdate(Body &body, const llvm::AtomicRMWInst &update);
void selectCompareExchange(Body &body, const llvm::AtomicCmpXchgInst &exchange);
void selectFence(Body &body, const llvm::FenceInst &fence);

} // namespace tenon::backend::baseline
