// Which templates may be instantiated along with the headers, ahead of the rest of the file.
#include "tool/cache/early_instantiation.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace tenon::tool {
namespace {

class SystemOrigin {
public:
  bool holdsFor(const clang::Decl *decl);

private:
  bool holdsFor(clang::QualType type);
  bool holdsFor(const clang::TemplateArgument &argument);
  template <typename Range> bool holdsForAll(const Range &range) {
    return llvm::all_of(range, [this](const auto &each) { return this->holdsFor(each); });
  }

  llvm::SmallPtrSet<const clang::Decl *, 16> seen_;
};

llvm::ArrayRef<clang::TemplateArgument> templateArgumentsOf(const clang::Decl *decl) {
  if (const auto *record = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(decl))
    return record->getTemplateArgs().asArray();
  if (const auto *variable = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(decl))
    return variable->getTemplateArgs().asArray();
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
  if (function && function->getTemplateSpecializationArgs())
    return function->getTemplateSpecializationArgs()->asArray();
  return {};
}

bool SystemOrigin::holdsFor(const clang::Decl *decl) {
  if (!seen_.insert(decl).second)
    return true;
  const clang::SourceLocation location = decl->getLocation();
  if (location.isValid() && !decl->getASTContext().getSourceManager().isInSystemHeader(location))
    return false;
  const clang::DeclContext *outer = decl->getDeclContext()->getRedeclContext();
  return holdsForAll(templateArgumentsOf(decl)) &&
         (outer->isFileContext() || holdsFor(llvm::cast<clang::Decl>(outer)));
}

bool SystemOrigin::holdsFor(clang::QualType type) {
  if (const clang::TagDecl *tag = type->getAsTagDecl())
    return holdsFor(tag);
  if (const auto *function = type->getAs<clang::FunctionProtoType>())
    return holdsFor(function->getReturnType()) && holdsForAll(function->param_types());
  if (const auto *member = type->getAs<clang::MemberPointerType>())
    return holdsFor(member->getMostRecentCXXRecordDecl()) && holdsFor(member->getPointeeType());
  if (const clang::ArrayType *array = type->getAsArrayTypeUnsafe())
    return holdsFor(array->getElementType());
  return type->getPointeeType().isNull() || holdsFor(type->getPointeeType());
}

bool SystemOrigin::holdsFor(const clang::TemplateArgument &argument) {
  switch (argument.getKind()) {
  case clang::TemplateArgument::Type:
    return holdsFor(argument.getAsType());
  case clang::TemplateArgument::Pack:
    return holdsForAll(argument.pack_elements());
  case clang::TemplateArgument::Integral:
  case clang::TemplateArgument::NullPtr:
    return holdsFor(argument.getNonTypeTemplateArgumentType());
  case clang::TemplateArgument::Declaration:
    return holdsFor(argument.getAsDecl());
  case clang::TemplateArgument::Template: {
    const clang::TemplateDecl *generic = argument.getAsTemplate().getAsTemplateDecl();
    return generic && holdsFor(generic);
  }
  default:
    return false;
  }
}

} // namespace

bool isMadeOfSystemHeaders(const clang::Decl *specialization) {
  return SystemOrigin().holdsFor(specialization);
}

} // namespace tenon::tool
