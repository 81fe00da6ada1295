// Describes the bases, fields, static members and methods of records.
#include "abi/layout/microsoft_tables.h"
#include "abi/layout/table_places.h"
#include "lower/debug/btf_tags.h"
#include "lower/debug/debug_unit.h"
#include "lower/debug/entities.h"
#include "lower/symbols/names.h"
#include "lower/types/records.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {
namespace {

/// Nothing for the access that the record gives by default.
llvm::DINode::DIFlags debugAccessFlags(clang::AccessSpecifier access,
                                       const clang::RecordDecl *record) {
  if (access == clang::AS_none ||
      access == (record->isClass() ? clang::AS_private : clang::AS_public))
    return llvm::DINode::FlagZero;
  if (access == clang::AS_public)
    return llvm::DINode::FlagPublic;
  return access == clang::AS_private ? llvm::DINode::FlagPrivate : llvm::DINode::FlagProtected;
}

/// The class that brought the table pointer at the start of `record`.
const abi::Record &tableHolderOf(const abi::Record &record) {
  const abi::RecordLayout &layout = record.layout;
  return layout.primaryBase && !layout.primaryBaseIsVirtual ? tableHolderOf(*layout.primaryBase)
                                                            : record;
}

class MemberList {
public:
  MemberList(DebugUnit &debug, const clang::RecordDecl *decl, llvm::DICompositeType *node)
      : debug_(debug), model_(debug.unit.module.model), decl_(decl),
        record_(importRecord(debug.unit, decl)), node_(node) {}

  void fill();

private:
  void addBase(const clang::CXXBaseSpecifier &base, llvm::DINode::DIFlags flags);
  void addBases(const clang::CXXRecordDecl *derived);
  void addTablePointer();
  void addField(const clang::FieldDecl *field, llvm::StringRef name);
  void addCaptures(const clang::CXXRecordDecl *closure);
  void addDeclared(const clang::Decl *member);

  DebugUnit &debug_;
  abi::Model &model_;
  const clang::RecordDecl *decl_;
  const abi::Record &record_;
  llvm::DICompositeType *node_;
  llvm::SmallVector<llvm::Metadata *, 16> members_;
};

/// For a virtual base, LLVM wants the place in the table that holds its offset, in bytes.
void MemberList::addBase(const clang::CXXBaseSpecifier &base, llvm::DINode::DIFlags flags) {
  const abi::Record &imported = importRecord(debug_.unit, base.getType()->getAsCXXRecordDecl());
  const uint64_t offset = base.isVirtual()
                              ? std::abs(abi::placeOfVirtualBase(model_, record_, imported))
                              : 8 * record_.offsetOfBase(imported);
  if (base.isVirtual())
    flags |= llvm::DINode::FlagVirtual;
  members_.push_back(debug_.builder.createInheritance(
      node_, debugType(debug_, base.getType()), offset,
      base.isVirtual() ? record_.layout.vbptrOffset.value_or(0) : 0,
      flags | debugAccessFlags(base.getAccessSpecifier(), decl_)));
}

void MemberList::addBases(const clang::CXXRecordDecl *derived) {
  llvm::SmallPtrSet<const clang::CXXRecordDecl *, 4> directVirtual;
  for (const clang::CXXBaseSpecifier &base : derived->bases()) {
    addBase(base, llvm::DINode::FlagZero);
    if (base.isVirtual())
      directVirtual.insert(base.getType()->getAsCXXRecordDecl());
  }
  if (!debug_.isCodeView())
    return;
  for (const clang::CXXBaseSpecifier &base : derived->vbases())
    if (!directVirtual.contains(base.getType()->getAsCXXRecordDecl()))
      addBase(base, llvm::DINode::FlagIndirectVirtualBase);
}

/// LLVM and the debuggers know the table and its pointer by these names.
void MemberList::addTablePointer() {
  llvm::DIBuilder &builder = debug_.builder;
  const uint64_t pointerBits = uint64_t{8} * model_.target().pointerSize;
  llvm::DIType *table = nullptr;
  if (debug_.isCodeView() && debug_.unit.isMicrosoft()) {
    uint64_t slots = 0;
    for (const abi::Vftable &vftable : abi::vftablesOf(model_, record_))
      if (vftable.pointer.offset == 0)
        slots = vftable.slots.size();
    table = builder.createPointerType(nullptr, slots * pointerBits, 0, {}, "__vtbl_ptr_type");
    members_.push_back(table);
  } else {
    llvm::DIType *entry = builder.createSubroutineType(
        builder.getOrCreateTypeArray({debugType(debug_, debug_.unit.ast.IntTy)}));
    table = builder.createPointerType(entry, pointerBits, 0, {}, "__vtbl_ptr_type");
  }
  if (!record_.layout.primaryBase || record_.layout.primaryBaseIsVirtual)
    members_.push_back(builder.createMemberType(node_, "_vptr$" + decl_->getNameAsString(), nullptr,
                                                0, pointerBits, 0, 0, llvm::DINode::FlagArtificial,
                                                builder.createPointerType(table, pointerBits)));
  node_->replaceVTableHolder(debugRecord(debug_, declOf(tableHolderOf(record_))));
}

void MemberList::addField(const clang::FieldDecl *field, llvm::StringRef name) {
  if (field->isUnnamedBitField() || field->hasCapturedVLAType() ||
      field->hasAttr<clang::NoDebugAttr>())
    return;
  const abi::Field &placed = importField(debug_.unit, field);
  const SourcePosition position = debug_.positionOf(field->getLocation());
  const llvm::DINode::DIFlags flags = debugAccessFlags(field->getAccess(), decl_);
  const auto *preferred = field->getAttr<clang::PreferredTypeAttr>();
  llvm::DIType *type = debugType(debug_, preferred ? preferred->getType() : field->getType());
  if (placed.isBitField())
    members_.push_back(debug_.builder.createBitFieldMemberType(
        node_, name, position.file, position.line, placed.access.width, placed.bitOffset,
        8 * placed.access.offset, flags, type, btfTagsOf(debug_, field)));
  else
    members_.push_back(debug_.builder.createMemberType(
        node_, name, position.file, position.line, 8 * placed.type->size,
        explicitAlignmentOf(field), placed.bitOffset, flags, type, btfTagsOf(debug_, field)));
}

/// A closure's fields take the names of what they capture.
void MemberList::addCaptures(const clang::CXXRecordDecl *closure) {
  for (auto [capture, field] : llvm::zip(closure->captures(), closure->fields()))
    if (capture.capturesVariable())
      addField(field, capture.getCapturedVar()->getName());
    else if (capture.capturesThis())
      addField(field, debug_.isCodeView() ? "__this" : "this");
}

void MemberList::addDeclared(const clang::Decl *member) {
  if (member->isImplicit() || member->hasAttr<clang::NoDebugAttr>())
    return;
  if (member->getKind() == clang::Decl::Var)
    return members_.push_back(debugStaticMember(debug_, llvm::cast<clang::VarDecl>(member)));
  if (const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(member)) {
    const bool isOmitted = debug_.unit.options.DebugOmitUnreferencedMethods ||
                           method->getReturnType()->isUndeducedType() || method->isConsteval();
    if (!isOmitted)
      members_.push_back(debugMethod(debug_, method));
    return;
  }
  // CodeView lists nested types among the members.
  const auto *nested = llvm::dyn_cast<clang::TypeDecl>(member);
  if (nested && debug_.isCodeView() && nested->getIdentifier() && nested->isCanonicalDecl() &&
      llvm::isa<clang::TagDecl, clang::TypedefNameDecl>(nested) && !nested->isTemplated() &&
      debug_.unit.language.CPlusPlus && nested->getDeclContext() == decl_)
    if (llvm::DIType *type = debugType(debug_, debug_.unit.ast.getTypeDeclType(nested)))
      members_.push_back(type);
}

void MemberList::fill() {
  const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(decl_);
  if (cxx)
    addBases(cxx);
  if (record_.layout.hasExtendableVfptr())
    addTablePointer();
  if (cxx && cxx->isLambda()) {
    addCaptures(cxx);
  } else {
    // Fields go first, since a precompiled header does not keep their place among the others.
    for (const clang::FieldDecl *field : decl_->fields())
      addField(field, field->getName());
    for (const clang::Decl *member : decl_->decls())
      addDeclared(member);
  }
  node_->replaceElements(debug_.builder.getOrCreateArray(members_));
  node_->replaceTemplateParams(debugTemplateArguments(debug_, decl_));
}

/// Where a virtual method is in its table.
struct DebugSlot {
  unsigned index = 0;
  int thisAdjustment = 0;
  llvm::DINode::DIFlags flags = llvm::DINode::FlagZero;
};

DebugSlot debugSlotOf(Unit &unit, const clang::CXXMethodDecl *method) {
  abi::Model &model = unit.module.model;
  const abi::Method &imported = importMethod(unit, method);
  const auto index = static_cast<unsigned>(abi::placeOfMethod(model, imported).slot);
  if (!unit.isMicrosoft())
    return {index};
  return {index, static_cast<int>(abi::prologueAdjustmentOf(model, imported)),
          method->size_overridden_methods() == 0 ? llvm::DINode::FlagIntroducedVirtual
                                                 : llvm::DINode::FlagZero};
}

llvm::DINode::DIFlags debugMethodFlags(const clang::CXXMethodDecl *method) {
  const std::pair<bool, llvm::DINode::DIFlags> facts[] = {
      {method->isImplicit(), llvm::DINode::FlagArtificial},
      {method->isStatic(), llvm::DINode::FlagStaticMember},
      {method->isNoReturn(), llvm::DINode::FlagNoReturn},
      {clang::ExplicitSpecifier::getFromDecl(method).isExplicit(), llvm::DINode::FlagExplicit},
      {method->getRefQualifier() == clang::RQ_LValue, llvm::DINode::FlagLValueReference},
      {method->getRefQualifier() == clang::RQ_RValue, llvm::DINode::FlagRValueReference}};
  llvm::DINode::DIFlags flags =
      llvm::DINode::FlagPrototyped | debugAccessFlags(method->getAccess(), method->getParent());
  for (auto [holds, flag] : facts)
    if (holds)
      flags |= flag;
  return flags;
}

llvm::DISubprogram *describeMethodDeclaration(DebugUnit &debug,
                                              const clang::CXXMethodDecl *method) {
  llvm::DIType *owner = debugRecord(debug, method->getParent());
  const SourcePosition position = debug.positionOf(method->getLocation());
  auto flags = llvm::DISubprogram::toSPFlags(/*IsLocalToUnit=*/false, /*IsDefinition=*/false,
                                             debug.unit.isOptimizing());
  if (method->isDeleted())
    flags |= llvm::DISubprogram::SPFlagDeleted;
  DebugSlot slot;
  if (method->isVirtual()) {
    flags |= method->isPureVirtual() ? llvm::DISubprogram::SPFlagPureVirtual
                                     : llvm::DISubprogram::SPFlagVirtual;
    slot = debugSlotOf(debug.unit, method);
  }
  // A structor has several symbols, and a local class's methods have none that others could use.
  const bool hasSymbol = !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method) &&
                         !method->getParent()->isLocalClass() && !method->isDeleted();
  return debug.builder.createMethod(
      owner, debug.nameOf(method), hasSymbol ? symbolName(debug.unit, method) : "", position.file,
      position.line, debugTypeOfFunction(debug, method), slot.index, slot.thisAdjustment,
      method->isVirtual() ? owner : nullptr, debugMethodFlags(method) | slot.flags, flags,
      debugTemplateArguments(debug, method));
}

llvm::Constant *debugConstantOf(DebugUnit &debug, const clang::VarDecl *member) {
  const clang::Expr *init = member->getInit();
  const clang::APValue *value = init && !init->isValueDependent() &&
                                        member->getType().isConstQualified() &&
                                        member->getType()->isScalarType()
                                    ? member->evaluateValue()
                                    : nullptr;
  llvm::LLVMContext &context = debug.unit.module.context;
  if (value && value->isInt())
    return llvm::ConstantInt::get(context, value->getInt());
  return value && value->isFloat() ? llvm::ConstantFP::get(context, value->getFloat()) : nullptr;
}

} // namespace

llvm::DISubprogram *debugMethod(DebugUnit &debug, const clang::CXXMethodDecl *method) {
  method = method->getCanonicalDecl();
  if (llvm::DINode *known = debug.declarations.lookup(method))
    return llvm::cast<llvm::DISubprogram>(known);
  llvm::DISubprogram *node = describeMethodDeclaration(debug, method);
  debug.declarations[method] = node;
  return node;
}

llvm::DIDerivedType *debugStaticMember(DebugUnit &debug, const clang::VarDecl *member) {
  member = member->getCanonicalDecl();
  const auto *owner = llvm::cast<clang::RecordDecl>(member->getDeclContext());
  const SourcePosition position = debug.positionOf(member->getLocation());
  return debug.builder.createStaticMemberType(
      debugRecord(debug, owner), debug.nameOf(member), position.file, position.line,
      debugType(debug, member->getType()), debugAccessFlags(member->getAccess(), owner),
      debugConstantOf(debug, member),
      debug.unit.options.DwarfVersion >= 5 ? llvm::dwarf::DW_TAG_variable
                                           : llvm::dwarf::DW_TAG_member,
      explicitAlignmentOf(member));
}

void fillDebugRecords(DebugUnit &debug) {
  while (!debug.recordsToFill.empty()) {
    const auto [record, node] = debug.recordsToFill.back();
    debug.recordsToFill.pop_back();
    MemberList(debug, record, node).fill();
  }
}

} // namespace tenon::lower
