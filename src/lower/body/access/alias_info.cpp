// Type-based alias analysis: which accesses the language says cannot overlap.
#include "lower/body/access/alias_info.h"

#include "lower/symbols/names.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Mangle.h"
#include "llvm/IR/MDBuilder.h"

namespace tenon::lower {
namespace {

bool usesAliasInfo(const Unit &unit) {
  return unit.isOptimizing() && !unit.options.RelaxedAliasing;
}

/// What is left of a type without its pointers, references and arrays.
struct Pointee {
  explicit Pointee(const clang::ASTContext &ast, clang::QualType pointer) : type(pointer) {
    for (; type->isPointerType() || type->isReferenceType(); ++depth)
      type = ast.getBaseElementType(type->getPointeeType());
  }
  clang::QualType type;
  unsigned depth = 0;
};

/// Whether accesses are told apart by the member that they reach.
bool hasMemberPaths(const clang::RecordDecl *record) {
  return !record->isUnion() && !record->hasFlexibleArrayMember();
}

/// The tree of types. LLVM holds two nodes that differ in any way to be unrelated types, so each
/// must be just the one in Clang's bitcode, which it can meet in LTO.
class AliasTree {
public:
  explicit AliasTree(Unit &unit)
      : unit_(unit), metadata_(unit.module.context),
        root_(metadata_.createTBAARoot(unit.language.CPlusPlus ? "Simple C++ TBAA"
                                                               : "Simple C/C++ TBAA")),
        anything_(metadata_.createTBAAScalarTypeNode("omnipotent char", root_)) {}

  llvm::MDNode *tagOf(clang::QualType type, const AccessPath &path) {
    llvm::MDNode *access = path.mayAliasAnything ? anything_ : nodeOf(type);
    if (access != anything_ && pointsToLocalTagOfC(type))
      access = anyPointerNode(1);
    else if (path.base && !path.mayAliasAnything && unit_.options.StructPathTBAA &&
             hasMemberPaths(path.base))
      return tag(recordNode(path.base), access, path.offset);
    return tag(access, access, 0);
  }

  llvm::MDNode *vtableTag() {
    llvm::MDNode *node = metadata_.createTBAAScalarTypeNode("vtable pointer", root_);
    return tag(node, node, 0);
  }

  llvm::MDNode *copyLayout(clang::QualType type) {
    auto [entry, isNew] = copyLayouts_.try_emplace(type.getCanonicalType().getTypePtr());
    llvm::SmallVector<llvm::MDBuilder::TBAAStructField> members;
    if (isNew && collectMembers(type, 0, members))
      entry->second = metadata_.createTBAAStructNode(members);
    return entry->second;
  }

private:
  llvm::MDNode *tag(llvm::MDNode *base, llvm::MDNode *access, uint64_t offset) {
    llvm::MDNode *&made = tags_[{base, access, offset}];
    if (!made)
      made = metadata_.createTBAAStructTagNode(base, access, offset);
    return made;
  }

  llvm::MDNode *nodeOf(clang::QualType type) {
    if (mayAliasAnything(type))
      return anything_;
    const clang::Type *canonical = type.getCanonicalType().getTypePtr();
    if (llvm::MDNode *known = scalars_.lookup(canonical))
      return known;
    llvm::MDNode *node = makeNode(clang::QualType(canonical, 0));
    return scalars_[canonical] = node;
  }

  llvm::MDNode *makeNode(clang::QualType type) {
    if (type->isPointerType() || type->isReferenceType())
      return pointerNode(Pointee(unit_.ast, type));
    // In C an enumeration is compatible with its underlying type.
    if (const auto *enumeration = type->getAsEnumDecl(); enumeration && !unit_.language.CPlusPlus)
      return nodeOf(enumeration->getIntegerType());
    const std::string name = scalarName(type);
    return name.empty() ? anything_ : metadata_.createTBAAScalarTypeNode(name, anything_);
  }

  /// `void *` may stand for any pointer, `void **` for any pointer to a pointer, and so on.
  llvm::MDNode *anyPointerNode(unsigned depth) {
    if (depth == 1)
      return metadata_.createTBAAScalarTypeNode("any pointer", anything_);
    return metadata_.createTBAAScalarTypeNode("any p" + std::to_string(depth) + " pointer",
                                              anyPointerNode(depth - 1));
  }

  llvm::MDNode *pointerNode(const Pointee &pointee) {
    if (!unit_.options.PointerTBAA)
      return anyPointerNode(1);
    llvm::MDNode *general = anyPointerNode(pointee.depth);
    const std::string name = pointeeName(pointee.type.getCanonicalType().getUnqualifiedType());
    return name.empty() ? general
                        : metadata_.createTBAAScalarTypeNode(
                              "p" + std::to_string(pointee.depth) + " " + name, general);
  }

  /// Empty where other units may know the type by another name, or by none.
  std::string pointeeName(clang::QualType type) {
    if (type->isBuiltinType() && !type->isVoidType())
      return llvm::cast<llvm::MDString>(nodeOf(type)->getOperand(0))->getString().str();
    const clang::RecordDecl *record = type->getAsRecordDecl();
    if (!record || !record->getDeclName())
      return "";
    // These names are Itanium's under either ABI.
    if (!pointeeMangler_)
      pointeeMangler_.reset(
          clang::ItaniumMangleContext::create(unit_.ast, unit_.ast.getDiagnostics()));
    return mangledText([&](auto &out) { pointeeMangler_->mangleCanonicalTypeName(type, out); });
  }

  /// The name of such a struct has its function's in it, yet C makes it compatible with those of
  /// other functions.
  bool pointsToLocalTagOfC(clang::QualType type) const {
    if (unit_.language.CPlusPlus || !type->isPointerType())
      return false;
    const clang::RecordDecl *record = Pointee(unit_.ast, type).type->getAsRecordDecl();
    return record && record->getParentFunctionOrMethod();
  }

  /// Empty for a type that is treated like char.
  std::string scalarName(clang::QualType type) const {
    if (type->isCharType() || type->isStdByteType())
      return "";
    if (const auto *enumeration = type->getAsEnumDecl())
      return enumeration->isExternallyVisible() ? mangled(type) : "";
    if (const auto *exact = type->getAs<clang::BitIntType>())
      return "_BitInt(" + std::to_string(exact->getNumBits()) + ")";
    if (!type->isBuiltinType())
      return "";
    // An object may be accessed through the signed or the unsigned form of its type.
    const auto kind = type->castAs<clang::BuiltinType>()->getKind();
    if (kind >= clang::BuiltinType::UShort && kind <= clang::BuiltinType::UInt128)
      type = unit_.ast.getCorrespondingSignedType(type);
    return type.getAsString(unit_.ast.getPrintingPolicy());
  }

  std::string mangled(clang::QualType type) const {
    return mangledText([&](auto &out) { manglerOf(unit_).mangleCanonicalTypeName(type, out); });
  }

  llvm::MDNode *memberNode(clang::QualType type) {
    const clang::RecordDecl *record = type->getAsRecordDecl();
    return record && hasMemberPaths(record) ? recordNode(record) : nodeOf(type);
  }

  llvm::MDNode *recordNode(const clang::RecordDecl *record) {
    if (llvm::MDNode *known = records_.lookup(record))
      return known;
    llvm::SmallVector<std::pair<llvm::MDNode *, uint64_t>> members;
    if (const auto *derived = llvm::dyn_cast<clang::CXXRecordDecl>(record))
      for (const clang::CXXBaseSpecifier &specifier : derived->bases()) {
        const clang::CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
        if (!specifier.isVirtual() && !base->isEmpty())
          members.emplace_back(memberNode(specifier.getType()),
                               nonVirtualBaseOffsetOf(unit_, derived, base));
      }
    llvm::sort(members, llvm::less_second());
    for (const clang::FieldDecl *field : record->fields())
      if (!field->isUnnamedBitField() && !field->isZeroSize(unit_.ast))
        members.emplace_back(memberNode(field->getType()), bitOffsetOf(unit_, field) / 8);
    const std::string name = unit_.language.CPlusPlus
                                 ? mangled(unit_.ast.getCanonicalTagType(record))
                                 : record->getName().str();
    return records_[record] = metadata_.createTBAAStructTypeNode(name, members);
  }

  /// The bytes that are not listed count as padding, so anything unusual gives up.
  bool collectMembers(clang::QualType type, uint64_t offset,
                      llvm::SmallVectorImpl<llvm::MDBuilder::TBAAStructField> &members) {
    const clang::RecordDecl *record = type->getAsRecordDecl();
    if (!record || record->isUnion() || mayAliasAnything(type)) {
      if (const uint64_t size = sizeOf(unit_, type))
        members.emplace_back(offset, size, tagOf(type, {}));
      return true;
    }
    const auto *derived = llvm::dyn_cast<clang::CXXRecordDecl>(record);
    if (record->hasFlexibleArrayMember() ||
        (derived && (derived->getNumBases() > 0 || derived->isDynamicClass())))
      return false;
    return llvm::all_of(record->fields(), [&](const clang::FieldDecl *field) {
      return !field->isBitField() && !field->isPotentiallyOverlapping() &&
             collectMembers(field->getType(), offset + bitOffsetOf(unit_, field) / 8, members);
    });
  }

  Unit &unit_;
  llvm::MDBuilder metadata_;
  llvm::MDNode *root_;
  llvm::MDNode *anything_;
  std::unique_ptr<clang::MangleContext> pointeeMangler_;
  llvm::DenseMap<const clang::Type *, llvm::MDNode *> scalars_;
  llvm::DenseMap<const clang::Type *, llvm::MDNode *> copyLayouts_;
  llvm::DenseMap<const clang::RecordDecl *, llvm::MDNode *> records_;
  llvm::DenseMap<std::tuple<llvm::MDNode *, llvm::MDNode *, uint64_t>, llvm::MDNode *> tags_;
};

} // namespace

bool mayAliasAnything(clang::QualType type) {
  if (const clang::TagDecl *tag = type->getAsTagDecl(); tag && tag->hasAttr<clang::MayAliasAttr>())
    return true;
  while (const auto *alias = type->getAs<clang::TypedefType>()) {
    if (alias->getDecl()->hasAttr<clang::MayAliasAttr>())
      return true;
    type = alias->desugar();
  }
  return false;
}

void tagAccess(Unit &unit, llvm::Instruction *access, const LValue &object) {
  if (usesAliasInfo(unit))
    access->setMetadata(llvm::LLVMContext::MD_tbaa,
                        unit.get<AliasTree>().tagOf(object.type, object.path));
}

void tagCopy(Unit &unit, llvm::Instruction *copy, clang::QualType type) {
  constexpr uint64_t largestSplitCopy = 256;
  if (usesAliasInfo(unit) && type->isRecordType() && !mayAliasAnything(type) &&
      sizeOf(unit, type) <= largestSplitCopy)
    copy->setMetadata(llvm::LLVMContext::MD_tbaa_struct, unit.get<AliasTree>().copyLayout(type));
}

void describeErrno(Unit &unit) {
  if (usesAliasInfo(unit))
    unit.module.ir.getOrInsertNamedMetadata("llvm.errno.tbaa")
        ->addOperand(unit.get<AliasTree>().tagOf(unit.ast.IntTy, {}));
}

llvm::MDNode *vtableAccessTag(Unit &unit) {
  return usesAliasInfo(unit) ? unit.get<AliasTree>().vtableTag() : nullptr;
}

} // namespace tenon::lower
