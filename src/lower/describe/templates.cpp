// Describing templates, whose instantiations the library may have without the headers showing them.
#include "lower/describe/describer.h"
#include "lower/describe/source_text.h"

#include "clang/AST/DeclTemplate.h"

namespace tenon::lower {
namespace {

/// Such as "ns::Buffer::grow". It has no template parameter, since those may be renamed.
std::string plainNameOf(const clang::NamedDecl *decl) {
  const auto *owner = llvm::dyn_cast<clang::NamedDecl>(decl->getDeclContext()->getRedeclContext());
  std::string name = decl->getNameAsString();
  if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(decl))
    name = (llvm::isa<clang::CXXDestructorDecl>(decl) ? "~" : "") + owner->getNameAsString();
  else if (llvm::isa<clang::CXXConversionDecl>(decl))
    name = "operator";
  return owner ? plainNameOf(owner) + "::" + name : name;
}

/// Writes what the symbols of instantiations depend on, with parameters numbered and not named.
class CanonicalWriter {
public:
  CanonicalWriter(const Describer &describer, std::string &text)
      : ast_(describer.unit.ast), policy_(describer.policy), out_(text) {
    policy_.PrintAsCanonical = true;
  }

  void writeSignature(const clang::NamedDecl *decl) {
    const auto *owner = llvm::dyn_cast<clang::CXXRecordDecl>(decl->getDeclContext());
    if (owner && owner->isTemplated()) {
      writeSignature(owner->getDefinitionOrSelf());
      out_ << " :: ";
    } else if (owner) {
      write(ast_.getCanonicalTagType(owner));
      out_ << " :: ";
    }
    if (const clang::TemplateParameterList *parameters = decl->getDescribedTemplateParams())
      writeParameters(*parameters);
    if (const auto *partial = llvm::dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(decl))
      clang::printTemplateArgumentList(out_, partial->getTemplateArgs().asArray(), policy_);
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl)) {
      write(ast_.getFunctionTypeWithExceptionSpec(function->getType(), {}));
      write(function->getTrailingRequiresClause().ConstraintExpr);
    } else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl)) {
      write(variable->getType());
    }
  }

  void writeContents(const clang::CXXRecordDecl *record) {
    for (const clang::CXXBaseSpecifier &base : record->bases()) {
      out_ << (base.isVirtual() ? "virtual " : "");
      write(base.getType());
      out_ << "; ";
    }
    for (const clang::FieldDecl *field : record->fields()) {
      if (field->isAnonymousStructOrUnion())
        writeContents(field->getType()->getAsCXXRecordDecl());
      write(field->getType());
      out_ << ' ' << field->getName();
      write(field->getBitWidth());
      out_ << "; ";
    }
    for (const clang::Decl *member : record->decls())
      if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(member))
        write(variable->getInit());
      else if (const auto *enumeration = llvm::dyn_cast<clang::EnumDecl>(member))
        for (const clang::EnumConstantDecl *each : enumeration->enumerators())
          write(each->getInitExpr());
    for (const clang::CXXMethodDecl *method : record->methods())
      if (method->isVirtual()) {
        out_ << "virtual " << plainNameOf(method) << ' ';
        write(method->getType());
        out_ << "; ";
      }
  }

private:
  void write(clang::QualType type) { type.getCanonicalType().print(out_, policy_); }

  void write(const clang::Expr *expr) {
    if (expr)
      expr->printPretty(out_ << ' ', nullptr, policy_);
  }

  void writeParameters(const clang::TemplateParameterList &parameters) {
    llvm::ListSeparator comma;
    out_ << '<';
    for (const clang::NamedDecl *parameter : parameters) {
      out_ << comma;
      if (const auto *value = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(parameter))
        write(value->getType());
      else if (const auto *inner = llvm::dyn_cast<clang::TemplateTemplateParmDecl>(parameter))
        writeParameters(*inner->getTemplateParameters());
      else
        out_ << "class";
      out_ << (parameter->isTemplateParameterPack() ? "..." : "");
    }
    out_ << "> ";
    llvm::SmallVector<clang::AssociatedConstraint> constraints;
    parameters.getAssociatedConstraints(constraints);
    for (const clang::AssociatedConstraint &constraint : constraints)
      write(constraint.ConstraintExpr);
  }

  const clang::ASTContext &ast_;
  clang::PrintingPolicy policy_;
  llvm::raw_string_ostream out_;
};

bool isLeftToLibrary(const Reach &reach, const clang::Decl *decl) {
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    return !isCompiledByPrograms(function) && !function->isPureVirtual() &&
           !reach.isOnlyProbed(function);
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl);
  return variable && !isCompiledByPrograms(variable);
}

std::string declarationText(const Describer &describer, const clang::NamedDecl *decl) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (const clang::TemplateParameterList *parameters = decl->getDescribedTemplateParams())
    parameters->print(out, describer.unit.ast, describer.policy);
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    out << (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function)
                ? ""
                : function->getReturnType().getAsString(describer.policy) + " ")
        << signatureText(describer, function, function->getType());
  else if (const auto *value = llvm::dyn_cast<clang::ValueDecl>(decl))
    value->getType().print(out, describer.policy, decl->getName());
  else
    out << "class " << decl->getName();
  return text;
}

} // namespace

bool isDescribableTemplate(const clang::NamedDecl *decl) {
  if (decl->getParentFunctionOrMethod() || decl->isImplicit() ||
      llvm::isa<clang::CXXDeductionGuideDecl>(decl))
    return false;
  if (const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(decl))
    return record->hasDefinition() && record->getIdentifier();
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    // A class template's friend that it does not define is no template at all.
    return !function->isDeleted() && !function->isDefaulted() &&
           (!function->getFriendObjectKind() || function->getDescribedFunctionTemplate());
  return llvm::isa<clang::VarDecl>(decl);
}

void describeTemplate(Describer &describer, described::Template &made,
                      const clang::NamedDecl *decl) {
  const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(decl);
  if (record)
    decl = record = record->getDefinition();
  describer.identify(made, decl);
  made.name = plainNameOf(decl);
  made.spelling = declarationText(describer, decl);
  CanonicalWriter(describer, made.signature).writeSignature(decl);
  made.isClass = record;
  if (record) {
    CanonicalWriter(describer, made.contents).writeContents(record);
    made.isInLibrary = describer.reach->hasUnseenInstances(record) ||
                       llvm::any_of(record->decls(), [&](const clang::Decl *member) {
                         return isLeftToLibrary(*describer.reach, member) &&
                                describer.reach->isUsed(llvm::cast<clang::NamedDecl>(member));
                       });
    return;
  }
  made.isInLibrary = isLeftToLibrary(*describer.reach, decl);
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl)) {
    made.contents = digestOfDefinition(function);
    for (const clang::ParmVarDecl *parameter : function->getMostRecentDecl()->parameters())
      if (parameter->hasDefaultArg())
        made.contents += " " + tokenText(describer.unit.ast, parameter->getDefaultArgRange());
  } else if (const clang::Expr *value = llvm::cast<clang::VarDecl>(decl)->getAnyInitializer())
    made.contents = tokenText(describer.unit.ast, value->getSourceRange());
}

} // namespace tenon::lower
