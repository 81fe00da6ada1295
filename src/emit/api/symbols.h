// Names and linkage for the C API, from the library's own manglers.
#pragma once

#include "emit/api/emitter.h"
#include "emit/core/exceptions.h"

namespace tenon::emit::api {

/// Sets the emitter's `symbols`, `types` and `tables`.
void createClassEmitters(Emitter &emitter);

abi::Variant variantInSlot(Emitter &emitter, const SlotFunction &slot);

/// References and outer qualifiers are dropped. Null after a failure.
llvm::Constant *typeInfoOf(Emitter &emitter, const abi::SourceType &type);

/// `lowered` is the model's type for `type`.
Thrown describeThrown(Emitter &emitter, const abi::SourceType &type, const abi::Type &lowered);
/// Leaves the clause's parameter unset. `type` is no reference.
void describeCaught(Emitter &emitter, const abi::SourceType &type, CatchClause &clause);

} // namespace tenon::emit::api
