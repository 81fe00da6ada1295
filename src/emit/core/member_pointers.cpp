// Pointers to members: the choice of ABI.
#include "emit/core/member_pointers.h"

#include "abi/model/model.h"

namespace tenon::emit {

MemberPointers &MemberPointers::of(ModuleBuilder &module) {
  return module.model.target().isMicrosoft() ? microsoft::memberPointersOf(module)
                                             : itanium::memberPointersOf(module);
}

} // namespace tenon::emit
