// Converting, comparing and applying pointers to members.
#include "lower/body/access/member_pointers.h"

#include "abi/model/model.h"
#include "emit/cxx/abi.h"
#include "lower/symbols/table_types.h"
#include "lower/types/member_pointers.h"
#include "lower/types/types.h"

namespace tenon::lower {
namespace {

/// `.*` in the virtual model must know where the vbptr is.
const abi::Type &importAppliedPointer(Body &body, clang::QualType type) {
  const abi::Type &imported = importMemberPointer(body.unit, type);
  if (emit::cxxAbiOf(body.module).rules.memberPointersNeedLayout &&
      imported.inheritance == abi::Inheritance::Virtual && !imported.record->isComplete) {
    const clang::CXXRecordDecl *record = classOfMemberPointer(type);
    body.unit.error(record->getLocation(),
                    "a member pointer of the virtual inheritance model is applied to '" +
                        record->getQualifiedNameAsString() + "', which is incomplete");
  }
  return imported;
}

} // namespace

llvm::Value *convertMemberPointer(Body &body, llvm::Value *value, const clang::CastExpr *cast) {
  Unit &unit = body.unit;
  const clang::QualType source = cast->getSubExpr()->getType();
  const abi::Type &from = importMemberPointer(unit, source);
  const abi::Type &to = importMemberPointer(unit, cast->getType());
  if (cast->getCastKind() == clang::CK_ReinterpretMemberPointer)
    return emit::cxxAbiOf(unit.module).memberPointers->reinterpret(body, value, from, to);

  const bool isToBase = cast->getCastKind() == clang::CK_DerivedToBaseMemberPointer;
  const clang::CXXRecordDecl *derived = classOfMemberPointer(isToBase ? source : cast->getType());
  int64_t offset = 0;
  for (const clang::CXXBaseSpecifier *step : cast->path()) {
    const clang::CXXRecordDecl *base = step->getType()->getAsCXXRecordDecl();
    offset += static_cast<int64_t>(nonVirtualBaseOffsetOf(unit, derived->getDefinition(), base));
    derived = base;
  }
  return emit::cxxAbiOf(unit.module)
      .memberPointers->convert(body, value, {from, to, isToBase ? -offset : offset});
}

llvm::Value *isMemberPointerSet(Body &body, llvm::Value *value, clang::QualType type) {
  return emit::cxxAbiOf(body.unit.module)
      .memberPointers->isSet(body, value, importMemberPointer(body.unit, type));
}

llvm::Value *areMemberPointersEqual(Body &body, llvm::Value *left, llvm::Value *right,
                                    clang::QualType type) {
  return emit::cxxAbiOf(body.unit.module)
      .memberPointers->areEqual(body, left, right, importMemberPointer(body.unit, type));
}

Address applyDataMemberPointer(Body &body, Address object, llvm::Value *pointer,
                               clang::QualType type) {
  Unit &unit = body.unit;
  llvm::Value *field = emit::cxxAbiOf(unit.module)
                           .memberPointers->fieldAddress(body, object.pointer, pointer,
                                                         importAppliedPointer(body, type));
  const clang::QualType member = type->castAs<clang::MemberPointerType>()->getPointeeType();
  return {field, std::min(alignOf(unit, member), object.alignment)};
}

emit::BoundMethod applyMethodPointer(Body &body, Address object, llvm::Value *pointer,
                                     clang::QualType type) {
  return emit::cxxAbiOf(body.unit.module)
      .memberPointers->methodTarget(body, object.pointer, pointer, importAppliedPointer(body, type),
                                    nameOfMethodPointer(body.unit, type));
}

} // namespace tenon::lower
