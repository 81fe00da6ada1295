// What Sema knows about a record, in the model's terms.
#include "lower/types/importer.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

namespace tenon::lower {
namespace {

bool spoilsMicrosoftReturn(const clang::Decl *member) {
  if (const auto *pattern = llvm::dyn_cast<clang::FunctionTemplateDecl>(member))
    return llvm::isa<clang::CXXConstructorDecl>(pattern->getTemplatedDecl());
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(member))
    return constructor->isUserProvided();
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(member);
  return method && method->isDeleted() && method->isCopyAssignmentOperator();
}

/// MSVC's test is close to C++14's definition of an aggregate.
bool isPlainForMicrosoftReturn(const clang::CXXRecordDecl *decl) {
  bool lacksAssignment = decl->needsImplicitCopyAssignment() && !decl->hasSimpleCopyAssignment();
  return !decl->hasPrivateFields() && !decl->hasProtectedFields() && decl->getNumBases() == 0 &&
         !decl->isPolymorphic() && !decl->hasNonTrivialCopyAssignment() && !lacksAssignment &&
         !decl->hasNonTrivialDestructor() && llvm::none_of(decl->decls(), spoilsMicrosoftReturn);
}

/// Beyond what Sema counts: an explicit constructor that is defaulted or deleted, and an unnamed
/// bit-field that is not public.
bool spoilsPodForGcc(const clang::Decl *member) {
  if (const auto *field = llvm::dyn_cast<clang::FieldDecl>(member))
    return field->getAccess() != clang::AS_public;
  const auto *constructor =
      llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(member->getAsFunction());
  return constructor && constructor->isExplicit();
}

abi::Inheritance toInheritance(clang::MSInheritanceModel model) {
  switch (model) {
  case clang::MSInheritanceModel::Single:
    return abi::Inheritance::Single;
  case clang::MSInheritanceModel::Multiple:
    return abi::Inheritance::Multiple;
  case clang::MSInheritanceModel::Virtual:
    return abi::Inheritance::Virtual;
  case clang::MSInheritanceModel::Unspecified:
    break;
  }
  return abi::Inheritance::Unspecified;
}

abi::VtordispMode toVtordispMode(clang::MSVtorDispMode mode) {
  if (mode == clang::MSVtorDispMode::Never)
    return abi::VtordispMode::Never;
  return mode == clang::MSVtorDispMode::ForVFTable ? abi::VtordispMode::ForAllVfptrs
                                                   : abi::VtordispMode::ForOverrides;
}

} // namespace

std::optional<abi::Inheritance> settledInheritanceOf(const clang::CXXRecordDecl *decl) {
  const auto *attribute = decl->getMostRecentDecl()->getAttr<clang::MSInheritanceAttr>();
  if (!attribute)
    return std::nullopt;
  return toInheritance(attribute->getInheritanceModel());
}

abi::ClassFacts importFacts(const abi::Target &target, const clang::RecordDecl *decl) {
  abi::ClassFacts facts{.canPassInRegisters = decl->canPassInRegisters(),
                        .isDestroyedByCallee = decl->isParamDestroyedInCallee(),
                        .isTransparentUnion = decl->hasAttr<clang::TransparentUnionAttr>(),
                        .hasFlexibleArray = decl->hasFlexibleArrayMember()};
  const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(decl);
  if (!cxx)
    return facts;
  facts.isCxx = true;
  facts.isSharedWithC = cxx->isExternCContext();
  facts.isPod =
      cxx->isPOD() && !(target.followsGcc() && llvm::any_of(cxx->decls(), spoilsPodForGcc));
  facts.isLikeC = cxx->isCLike();
  facts.isTriviallyCopyable = cxx->isTriviallyCopyable();
  facts.hasTrivialDestructor = cxx->hasTrivialDestructor();
  facts.declaresStructor = cxx->hasUserDeclaredConstructor() || cxx->hasUserDeclaredDestructor();
  facts.isFinal = cxx->isEffectivelyFinal();
  facts.isNoVtable = cxx->hasAttr<clang::MSNoVTableAttr>();
  if (target.isMicrosoft()) {
    facts.isPlainForMicrosoftReturn = isPlainForMicrosoftReturn(cxx);
    facts.inheritance =
        settledInheritanceOf(cxx).value_or(toInheritance(cxx->calculateInheritanceModel()));
  }
  return facts;
}

abi::LayoutOptions importLayoutOptions(const clang::RecordDecl *decl) {
  abi::LayoutOptions options{.explicitAlignment = decl->getMaxAlignment() / 8,
                             .isPacked = decl->hasAttr<clang::PackedAttr>(),
                             .isMsStruct = decl->isMsStruct(decl->getASTContext()),
                             .hasEmptyBases = decl->hasAttr<clang::EmptyBasesAttr>()};
  if (const auto *pragma = decl->getAttr<clang::MaxFieldAlignmentAttr>())
    options.packing = pragma->getAlignment() / 8;
  if (const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(decl))
    options.vtordisp = toVtordispMode(cxx->getMSVtorDispMode());
  return options;
}

} // namespace tenon::lower
