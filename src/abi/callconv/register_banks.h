// Places the pieces of a call whose convention only LLVM defines.
#pragma once

#include "abi/callconv/call_plan.h"

namespace tenon::abi {

/// Gives each piece of a classified `plan` its location anew. It does nothing under a convention
/// whose planner has placed them already.
void placeInBanks(const Target &target, const Signature &signature, CallPlan &plan);

} // namespace tenon::abi
