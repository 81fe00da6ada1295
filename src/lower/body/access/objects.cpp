// Objects in memory: their storage, their members, and copying and zeroing them.
#include "lower/body/access/objects.h"

#include "abi/model/model.h"
#include "base/check.h"
#include "lower/body/access/alias_info.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/access/destroy.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/constant/annotations.h"
#include "lower/constant/constant.h"
#include "lower/types/types.h"

#include "clang/AST/RecordLayout.h"

#include <map>

namespace tenon::lower {
namespace {

/// The bytes that are the object's own.
llvm::Value *extentOf(Body &body, const Slot &slot, clang::QualType type) {
  if (slot.mayOverlap && type->isRecordType())
    return body.module.sizeConstant(body.ast.getTypeInfoDataSizeInChars(type).Width.getQuantity());
  return emitSizeOf(body, type);
}

bool isEmptyClass(clang::QualType type) {
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  // A union of unnamed bit-fields is empty, yet copying it copies its bytes.
  return record && record->isEmpty() && !record->isUnion();
}

struct AdjustedBitFields {
  std::map<const clang::FieldDecl *, abi::Field> fields;
};

/// Two flags change the bytes through which a bit-field is reached, and neither its place.
const abi::Field &bitFieldAsAccessed(Unit &unit, const clang::FieldDecl *decl) {
  const abi::Field &planned = importField(unit, decl);
  if (!unit.options.FineGrainedBitfieldAccesses && unit.options.AAPCSBitfieldWidth)
    return planned;
  abi::Field &field = unit.get<AdjustedBitFields>().fields.try_emplace(decl, planned).first->second;
  const uint32_t width = field.access.width;
  if (unit.options.FineGrainedBitfieldAccesses && width >= 8 && width <= 64 &&
      llvm::isPowerOf2_32(width) && field.bitOffset % width == 0)
    field.access = {field.offset(), width / 8, 0, width};
  if (!unit.options.AAPCSBitfieldWidth || !unit.module.model.target().isAArch64())
    field.volatileAccess = field.access;
  return field;
}

} // namespace

LValue lvalueAt(Body &body, llvm::Value *pointer, clang::QualType type) {
  llvm::Align alignment = alignOf(body.unit, type);
  // The object may be a base, whose virtual bases lie elsewhere and do not align it.
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (record && record->hasDefinition() && record->getNumVBases() > 0)
    alignment = std::min(alignment,
                         body.ast.getASTRecordLayout(record).getNonVirtualAlignment().getAsAlign());
  if (const unsigned most = body.unit.language.MaxTypeAlign;
      llvm::isPowerOf2_32(most) && !type->isIncompleteType() && !body.ast.isAlignmentRequired(type))
    alignment = std::min(alignment, llvm::Align(most));
  LValue object{{pointer, alignment}, type};
  object.path.mayAliasAnything = body.unit.isOptimizing() && mayAliasAnything(type);
  return object;
}

LValue memberStorageOf(Body &body, const LValue &record, const clang::FieldDecl *field) {
  check(record.kind == LValue::Kind::Memory, "an object with members is in memory");
  LValue member{record.address, field->getType()};
  if (record.isVolatile())
    member.type.addVolatile();
  if (field->isBitField()) {
    member.kind = LValue::Kind::BitField;
    member.bitField = &bitFieldAsAccessed(body.unit, field);
    return member;
  }
  const uint64_t offset = bitOffsetOf(body.unit, field) / 8;
  member.address = record.address.offsetBy(body.builder, static_cast<int64_t>(offset));
  if (!body.unit.isOptimizing())
    return member;
  const clang::RecordDecl *parent = field->getParent();
  if (parent->isUnion())
    member.address.pointer = launderPointer(body, member.address.pointer, field->getType());
  if (record.path.mayAliasAnything || parent->isUnion() || mayAliasAnything(field->getType()))
    member.path.mayAliasAnything = true;
  else if (field->isZeroSize(body.ast))
    member.path = {};
  else if (record.path.base)
    member.path = {record.path.base, record.path.offset + offset};
  else
    member.path = {parent, offset};
  return member;
}

LValue referentOf(Body &body, const LValue &reference) {
  check(reference.type->isReferenceType() && reference.kind == LValue::Kind::Memory,
        "only a reference in memory has a referent");
  const clang::QualType type = reference.type->getPointeeType();
  llvm::LoadInst *pointer = reference.address.load(
      body.builder, valueType(body.unit, reference.type), reference.isVolatile());
  tagAccess(body.unit, pointer, reference);
  const LValue referent = lvalueAt(body, pointer, type);
  if (body.unit.isOptimizing() && !body.unit.options.NullPointerIsValid &&
      pointer->getType()->getPointerAddressSpace() == 0)
    pointer->setMetadata(llvm::LLVMContext::MD_nonnull, llvm::MDNode::get(body.module.context, {}));
  return referent;
}

LValue memberOf(Body &body, const LValue &record, const clang::FieldDecl *field) {
  LValue member = memberStorageOf(body, record, field);
  if (member.type->isReferenceType())
    member = referentOf(body, member);
  if (field->hasAttrs() && !field->isBitField())
    member.address.pointer = annotateMember(body.unit, body.builder, field, member.address.pointer);
  return member;
}

Address elementOf(Body &body, Address first, clang::QualType element, llvm::Value *index) {
  const uint64_t size = sizeOf(body.unit, element);
  if (const auto *known = llvm::dyn_cast<llvm::ConstantInt>(index))
    return first.offsetBy(body.builder, known->getSExtValue() * static_cast<int64_t>(size));
  return {body.builder.CreateInBoundsGEP(memoryType(body.unit, element), first.pointer, index),
          llvm::commonAlignment(first.alignment, size)};
}

void copyObject(Body &body, Slot target, Address source, clang::QualType type,
                bool sourceIsVolatile) {
  if (isEmptyClass(type))
    return;
  check(target.address && source, "an object is copied from one place to another");
  const clang::RecordDecl *record = body.ast.getBaseElementType(type)->getAsRecordDecl();
  const bool isVolatile =
      target.isVolatile || sourceIsVolatile || (record && record->hasVolatileMember());
  llvm::CallInst *copy =
      body.builder.CreateMemCpy(target.address.pointer, target.address.alignment, source.pointer,
                                source.alignment, extentOf(body, target, type), isVolatile);
  tagCopy(body.unit, copy, type);
}

void zeroObject(Body &body, Slot target, clang::QualType type) {
  // Programs make empty objects on top of other data with placement new, and expect no write.
  if (isEmptyClass(type))
    return;
  if (isZeroInitializable(body.unit, type)) {
    body.builder.CreateMemSet(target.address.pointer, body.builder.getInt8(0),
                              extentOf(body, target, type), target.address.alignment,
                              target.isVolatile);
  } else if (type->isArrayType()) {
    const clang::QualType element = body.ast.getBaseElementType(type);
    emitElementLoop(
        body, target.address, element, body.module.sizeConstant(0), emitElementCount(body, type),
        [&](Address each, llvm::Value *) { zeroObject(body, {each, target.isVolatile}, element); });
  } else {
    copyObject(body, target, addressOfImage(body.unit, zeroImage(body.unit, type), type), type);
  }
}

Address allocateObject(Body &body, clang::QualType type, const llvm::Twine &name) {
  return body.allocate(memoryType(body.unit, type), alignOf(body.unit, type), name);
}

std::optional<emit::Cleanup> startLifetime(Body &body, Address slot) {
  if (!body.unit.isOptimizing() || body.unit.options.DisableLifetimeMarkers)
    return std::nullopt;
  body.builder.CreateLifetimeStart(slot.pointer);
  return emit::Cleanup{emit::RunsOn::Hint, {}, [&body, slot](llvm::ArrayRef<llvm::Value *>, bool) {
                         body.builder.CreateLifetimeEnd(slot.pointer);
                       }};
}

Address allocateTemporary(Body &body, clang::QualType type, const llvm::Twine &name) {
  const Address slot = allocateObject(body, type, name);
  if (std::optional<emit::Cleanup> end = startLifetime(body, slot))
    body.scopes().push(std::move(*end));
  return slot;
}

} // namespace tenon::lower
