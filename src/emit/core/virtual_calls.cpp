// Calls of virtual methods: where the function is, and which `this` it expects.
#include "emit/core/virtual_calls.h"

#include "abi/layout/itanium_tables.h"
#include "abi/layout/microsoft_tables.h"
#include "emit/core/table_access.h"
#include "emit/core/virtual_bases.h"

namespace tenon::emit {

BoundMethod findVirtualMethod(FunctionBuilder &function, Address object, const abi::Method &method,
                              bool isDeleting) {
  abi::Model &model = function.module.model;
  if (!model.target().isMicrosoft()) {
    uint64_t slot = abi::vtableSlotOf(model, method) + (isDeleting ? 1 : 0);
    return {loadVirtualFunction(function, object.pointer, slot), object.pointer};
  }
  // Microsoft's `this` is the address of the vfptr that has the slot.
  const abi::MethodLocation &location = abi::locationOf(model, method);
  Address vfptr =
      locateInObject(function, object, *method.parent, location.virtualBase, location.vfptrOffset);
  return {loadVirtualFunction(function, vfptr.pointer, location.slot), vfptr.pointer};
}

} // namespace tenon::emit
