// Calls of virtual methods: where the function is, and which `this` it expects.
#pragma once

#include "abi/model/record.h"
#include "emit/core/function_builder.h"

namespace tenon::emit {

/// Looks `method` up in `object`, which is of the method's own class. For a destructor,
/// `isDeleting` picks between Itanium's two slots; Microsoft has only the deleting one.
BoundMethod findVirtualMethod(FunctionBuilder &function, Address object, const abi::Method &method,
                              bool isDeleting = false);

} // namespace tenon::emit
