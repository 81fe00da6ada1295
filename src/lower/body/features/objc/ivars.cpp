// Instance variables as lvalues.
#include "lower/body/features/objc/ivars.h"

#include "lower/types/interfaces.h"

namespace tenon::lower {

LValue ivarOf(Body &body, llvm::Value *object, const clang::ObjCIvarDecl *ivar) {
  const abi::Field &field = importIvar(body.unit, ivar);
  const llvm::Align alignment(
      importInterface(body.unit, ivar->getContainingInterface()).layout.alignment);
  // The runtime's allocators promise no more than a pointer's alignment.
  LValue variable{
      {object, std::min(alignment, llvm::Align(body.module.model.target().pointerSize))},
      ivar->getType()};
  if (field.isBitField()) {
    variable.kind = LValue::Kind::BitField;
    variable.bitField = &field;
  } else {
    variable.address =
        variable.address.offsetBy(body.builder, static_cast<int64_t>(field.offset()));
  }
  return variable;
}

} // namespace tenon::lower
