// What a call plan cannot say.
#pragma once

#include "abi/callconv/call_plan.h"

namespace tenon::abi {

/// False if LLVM gives each element of a vector of bool a lane or a register of its own. Such a
/// plan serves to make the call in LLVM IR, but its pieces do not say where the bytes are.
bool locatesEveryByte(const Signature &signature, const CallPlan &plan);

} // namespace tenon::abi
