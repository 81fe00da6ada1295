// Who has the code of a function: each program, or only the library.
#include "lower/describe/providers.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

namespace tenon::lower {

const clang::FunctionDecl *definitionInHeaders(const clang::FunctionDecl *function) {
  if (const clang::FunctionDecl *pattern = function->getTemplateInstantiationPattern())
    function = pattern;
  const clang::FunctionDecl *definition = nullptr;
  return function->isDefined(definition) && !definition->hasDefiningAttr() ? definition : nullptr;
}

bool isCompiledByPrograms(const clang::FunctionDecl *function) {
  const clang::FunctionDecl *latest = function->getMostRecentDecl();
  if (latest->isTrivial() || !latest->isExternallyVisible() ||
      (latest->hasAttr<clang::AlwaysInlineAttr>() && definitionInHeaders(latest)))
    return true;
  if (latest->hasAttr<clang::DLLImportAttr>())
    return false;
  const clang::TemplateSpecializationKind kind = latest->getTemplateSpecializationKind();
  if (kind == clang::TSK_ExplicitInstantiationDeclaration && latest->isUserProvided())
    return false;
  if (latest->isTemplated() || kind == clang::TSK_ImplicitInstantiation)
    return latest->isDefaulted() || definitionInHeaders(latest);
  // C's `inline`, and GNU's `extern inline`, leave the one real definition to the library.
  const clang::FunctionDecl *definition = definitionInHeaders(latest);
  return latest->isInlined() && (!definition || definition->isTemplated() ||
                                 latest->getASTContext().GetGVALinkageForFunction(definition) !=
                                     clang::GVA_AvailableExternally);
}

bool isCompiledByPrograms(const clang::VarDecl *variable) {
  const clang::VarDecl *latest = variable->getMostRecentDecl();
  if (latest->isInline() || latest->isStaticLocal())
    return true;
  const clang::VarDecl *pattern = latest->getTemplateInstantiationPattern();
  // A constant that is initialised in its class seldom has a definition.
  if (latest->isStaticDataMember() && (pattern ? pattern : latest)->getFirstDecl()->hasInit())
    return true;
  if (latest->isTemplated())
    return latest->getDefinition();
  return latest->getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation && pattern &&
         pattern->getDefinition();
}

bool isInDll(const clang::Decl *decl) {
  const clang::Decl *latest = decl->getMostRecentDecl();
  return latest->hasAttr<clang::DLLExportAttr>() || latest->hasAttr<clang::DLLImportAttr>();
}

bool isInlineCode(const clang::Decl *decl) {
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
  return function && isCompiledByPrograms(function) && !isInDll(function);
}

bool isImplicitInstance(const clang::CXXRecordDecl *record) {
  return record && record->getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation;
}

const clang::CXXMethodDecl *specialMemberFor(clang::Sema &sema, const clang::CXXRecordDecl *record,
                                             described::Lifetime::Step step) {
  using Kind = clang::CXXSpecialMemberKind;
  static constexpr Kind kinds[described::Lifetime::StepCount] = {
      Kind::DefaultConstructor, Kind::CopyConstructor, Kind::MoveConstructor,
      Kind::CopyAssignment,     Kind::MoveAssignment,  Kind::Destructor};
  const auto find = [&](bool fromConst) -> const clang::CXXMethodDecl * {
    const clang::CXXMethodDecl *method =
        sema.LookupSpecialMember(const_cast<clang::CXXRecordDecl *>(record), kinds[step], fromConst,
                                 /*VolatileArg=*/false, /*RValueThis=*/false, /*ConstThis=*/false,
                                 /*VolatileThis=*/false)
            .getMethod();
    return method && !method->isDeleted() && !method->isInvalidDecl() ? method : nullptr;
  };
  const bool copies = step == described::Lifetime::Copy || step == described::Lifetime::CopyAssign;
  const clang::CXXMethodDecl *fromConst = copies ? find(true) : nullptr;
  return fromConst ? fromConst : find(false);
}

bool isMemberwise(const clang::CXXMethodDecl *method) {
  const clang::FunctionDecl *definition = definitionInHeaders(method);
  if (method->isDefaulted() || (definition && definition->isDefaulted()))
    return true;
  const auto *body =
      llvm::dyn_cast_if_present<clang::CompoundStmt>(definition ? definition->getBody() : nullptr);
  if (!body || !body->body_empty())
    return false;
  const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(definition);
  if (!constructor)
    return llvm::isa<clang::CXXDestructorDecl>(definition);
  return constructor->param_empty() &&
         llvm::all_of(constructor->inits(), [&](const clang::CXXCtorInitializer *each) {
           return !each->isWritten() ||
                  (each->isAnyMemberInitializer() && !each->getInit()->isInstantiationDependent() &&
                   each->getInit()->isEvaluatable(method->getASTContext()));
         });
}

} // namespace tenon::lower
