// What a call plan cannot say.
#pragma once

#include "abi/callconv/call_plan.h"

namespace tenon::abi {

/// False if a vector is one that no convention defines and LLVM takes apart, or widens element by
/// element. Such a plan serves to make the call in LLVM IR, but its pieces do not say where the
/// bytes are.
bool locatesEveryByte(const Target &target, const Signature &signature, const CallPlan &plan);

/// Sets `plan.obstacle`.
void noteObstacle(const Target &target, const Signature &signature, CallPlan &plan);

} // namespace tenon::abi
