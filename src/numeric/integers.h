// Numbers that travel as integers, as they do in atomic operations and small structs.
#pragma once

#include "numeric/frame.h"

namespace tenon::numeric {

/// The shadow of a number that was made from bits: loaded as an integer, or masked.
Shadow shadowFromBits(Frame &frame, llvm::CastInst &number);

void instrumentIntegerStore(Frame &frame, llvm::StoreInst &store);
/// A shadow's update is not atomic. A race breaks its seal, and so only loses it.
void instrumentExchange(Frame &frame, llvm::AtomicCmpXchgInst &exchange);
void instrumentUpdate(Frame &frame, llvm::AtomicRMWInst &update);

} // namespace tenon::numeric
