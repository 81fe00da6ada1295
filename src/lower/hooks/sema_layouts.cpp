// Gives Clang's front end the layouts of the ABI model.
#include "lower/hooks/sema_layouts.h"

#include "abi/layout/record_layout.h"
#include "abi/model/triples.h"
#include "lower/types/importer.h"
#include "lower/types/interfaces.h"
#include "lower/types/records.h"
#include "lower/types/types.h"

#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

#include <map>
#include <mutex>

namespace tenon::lower {
namespace {

/// A hook is told only the context. Several units may be parsed at once.
std::mutex unitsLock;
std::map<const void *, SemaLayouts> &units() {
  static auto &all = *new std::map<const void *, SemaLayouts>;
  return all;
}

void forgetUnit(void *ast) {
  const std::scoped_lock lock(unitsLock);
  units().erase(ast);
}

clang::CharUnits asCharUnits(uint64_t bytes) {
  return clang::CharUnits::fromQuantity(static_cast<int64_t>(bytes));
}

void overwriteClassPart(clang::ASTRecordLayout::CXXRecordLayoutInfo &sema,
                        const abi::Record &record) {
  const abi::RecordLayout &ours = record.layout;
  sema.NonVirtualSize = asCharUnits(ours.nonVirtualSize);
  sema.NonVirtualAlignment = sema.PreferredNVAlignment = asCharUnits(ours.nonVirtualAlignment);
  sema.HasOwnVFPtr = ours.hasOwnVfptr;
  sema.PrimaryBase.setPointerAndInt(ours.primaryBase ? classOf(*ours.primaryBase) : nullptr,
                                    ours.primaryBaseIsVirtual);
  for (const abi::Base &base : record.bases)
    if (!base.isVirtual)
      sema.BaseOffsets[classOf(*base.record)] = asCharUnits(base.offset);
  for (const abi::VirtualBase &base : ours.virtualBases)
    sema.VBaseOffsets[classOf(*base.record)].VBaseOffset = asCharUnits(base.offset);
}

void overwrite(const clang::ASTRecordLayout &cached, const abi::Record &record) {
  auto &sema = const_cast<clang::ASTRecordLayout &>(cached);
  const abi::RecordLayout &ours = record.layout;
  sema.Size = asCharUnits(ours.size);
  sema.Alignment = sema.PreferredAlignment = asCharUnits(ours.alignment);
  sema.UnadjustedAlignment = asCharUnits(ours.naturalAlignment);
  // What an Objective-C class inherits is a field without a declaration.
  const auto declared = llvm::make_filter_range(
      record.fields, [](const abi::Field &field) { return field.handle != nullptr; });
  for (auto [offset, field] : llvm::zip_equal(sema.FieldOffsets, declared))
    offset = field.bitOffset;
  if (!record.facts.isCxx)
    return;
  sema.DataSize = asCharUnits(ours.dataSize);
  overwriteClassPart(*sema.CXXInfo, record);
}

} // namespace

SemaLayouts *SemaLayouts::of(const clang::ASTContext &ast) {
  const llvm::Triple &triple = ast.getTargetInfo().getTriple();
  if (!triple.isOSLinux() && !triple.isWindowsGNUEnvironment())
    return nullptr;
  const std::scoped_lock lock(unitsLock);
  if (const auto known = units().find(&ast); known != units().end())
    return &known->second;
  // The cross-reference parses for any target.
  if (!abi::targetNamed(triple.normalize()))
    return nullptr;
  ast.AddDeallocation(forgetUnit, const_cast<clang::ASTContext *>(&ast));
  return &units().try_emplace(&ast, ast).first->second;
}

SemaLayouts::SemaLayouts(const clang::ASTContext &ast) : ast_(ast), model_(createModel(ast)) {}

const clang::ASTRecordLayout *SemaLayouts::cached(const clang::ASTContext &ast,
                                                  const clang::RecordDecl *definition) {
  return ast.ASTRecordLayouts.lookup(definition);
}

const clang::ASTRecordLayout *SemaLayouts::cached(const clang::ASTContext &ast,
                                                  const clang::ObjCInterfaceDecl *definition) {
  return ast.ObjCLayouts.lookup(definition);
}

/// On 32-bit x86 a member's alignment also depends on what it is made of.
abi::Result<const abi::Type *> SemaLayouts::kindredOf(clang::QualType type, uint64_t size) {
  if (const clang::ArrayType *array = ast_.getAsArrayType(type)) {
    const abi::Type &element = outlineOf(array->getElementType());
    return model_->arrayType(element, element.size ? size / element.size : 0);
  }
  if (const auto *atomic = type->getAs<clang::AtomicType>())
    return model_->atomicType(outlineOf(atomic->getValueType().getCanonicalType()));
  if (const auto *vector = type->getAs<clang::VectorType>())
    return type->isExtVectorBoolType()
               ? model_->vectorType(model_->boolType(), vector->getNumElements())
               : model_->vectorType(outlineOf(vector->getElementType()), vector->getNumElements());
  if (const auto *complex = type->getAs<clang::ComplexType>())
    return model_->complexType(outlineOf(complex->getElementType()));
  if (type->isRealFloatingType())
    return &model_->floatType(floatFormatOf(ast_.getFloatTypeSemantics(type)));
  // What remains are pointers, to members too.
  return model_->bitIntType(size * 8, /*isSigned=*/false);
}

/// As much of `type` as bears on the layout of a record that holds it.
const abi::Type &SemaLayouts::outlineOf(clang::QualType type) {
  const clang::TypeInfo info = ast_.getTypeInfo(type);
  const uint64_t size = info.Width / 8;
  const clang::RecordDecl *held = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  const abi::Type &element = held ? *amend(held).type : model_->integerType(8, /*isSigned=*/false);
  abi::Result<const abi::Type *> outline = &element;
  if (type->isIntegralOrEnumerationType())
    outline = model_->bitIntType(info.Width, /*isSigned=*/false);
  else if (!type->isRecordType() && model_->target().isX86())
    outline = kindredOf(type, size);
  else if (!type->isRecordType())
    outline = model_->arrayType(element, element.size ? size / element.size : 0);
  const bool isAlignedByTypedef =
      model_->target().isX86() && info.AlignRequirement != clang::AlignRequirementKind::None;
  if (outline && ((*outline)->alignment * 8 != info.Align || isAlignedByTypedef))
    outline = model_->alignedType(**outline, info.Align / 8);
  return outline ? **outline : model_->voidType();
}

const abi::Record &SemaLayouts::amend(const clang::RecordDecl *definition) {
  if (const abi::Record *known = records_.lookup(definition))
    return *known;
  abi::Record &record = model_->declareRecord({});
  records_[definition] = &record;
  if (!definition->isCompleteDefinition() || definition->isInvalidDecl())
    return record;
  // The parts are amended first, since Clang's own code reads their layouts past the hooks.
  describeWithoutMethods(
      *model_, definition, record,
      [&](const clang::RecordDecl *base) -> auto & { return amend(base); },
      [&](const clang::FieldDecl *field) -> auto & { return outlineOf(field->getType()); });
  const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(definition);
  record.facts.hasSlotlessMethods = cxx && cxx->isPolymorphic();
  if (!abi::layOut(*model_, record))
    overwrite(layoutByClang(ast_, definition), record);
  return record;
}

const abi::Record &SemaLayouts::amend(const clang::ObjCInterfaceDecl *definition) {
  // An implementation may add variables, and Sema then lays the class out again.
  abi::Record &record = model_->declareRecord({});
  const clang::ObjCInterfaceDecl *superclass = definition->getSuperClass();
  describeInterface(
      *model_, definition, record, superclass ? &amend(superclass) : nullptr,
      [&](const clang::FieldDecl *field) -> auto & { return outlineOf(field->getType()); });
  const clang::ASTRecordLayout &sema = layoutByClang(ast_, definition);
  if (!abi::layOut(*model_, record))
    overwrite(sema, record);
  return record;
}

void SemaLayouts::amend(const clang::AtomicType *type) {
  if (const auto atomic = model_->atomicType(outlineOf(type->getValueType())))
    ast_.MemoizedTypeInfo[type] = {(*atomic)->size * 8,
                                   static_cast<unsigned>((*atomic)->alignment * 8),
                                   clang::AlignRequirementKind::None};
}

} // namespace tenon::lower
