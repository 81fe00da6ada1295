// Finding the declarations that a selection asks for.
#include "lower/describe/selector.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"

namespace tenon::lower {
namespace {

/// Whether `name` is `wanted`, or that within some namespaces or classes.
bool answersTo(llvm::StringRef name, llvm::StringRef wanted) {
  if (wanted.consume_front("::"))
    return name == wanted;
  return name.consume_back(wanted) && (name.empty() || name.ends_with("::"));
}

/// Gives each declaration of the unit to `visit`, a class before its members.
class DeclarationWalker {
public:
  using Visitor = llvm::function_ref<void(const clang::NamedDecl *)>;

  DeclarationWalker(Visitor visit, described::Revision revision)
      : visit_(visit), entersTemplates_(revision == described::Revision::Uses) {}

  void walkMembers(const clang::DeclContext *context) {
    for (const clang::Decl *decl : context->decls())
      // A property's accessors are implicit.
      if ((!decl->isImplicit() || llvm::isa<clang::ObjCMethodDecl>(decl)) && !decl->isInvalidDecl())
        walk(decl);
  }

private:
  void walk(const clang::Decl *decl) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::ExportDecl>(decl)) {
      walkMembers(llvm::cast<clang::DeclContext>(decl));
    } else if (const auto *pattern = llvm::dyn_cast<clang::ClassTemplateDecl>(decl)) {
      walkClassTemplate(pattern);
    } else if (const auto *generic = llvm::dyn_cast<clang::FunctionTemplateDecl>(decl)) {
      walkFunctionTemplate(generic);
    } else if (const auto *variable = llvm::dyn_cast<clang::VarTemplateDecl>(decl)) {
      walk(variable->getTemplatedDecl());
    } else if (const auto *friendship = llvm::dyn_cast<clang::FriendDecl>(decl)) {
      if (const auto *befriended = friendship->getFriendDecl();
          befriended && befriended->isFirstDecl())
        walk(befriended);
    } else if (decl->isTemplated() && !entersTemplates_) {
      return;
    } else if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(decl)) {
      walkTag(tag);
    } else if (llvm::isa<clang::ObjCInterfaceDecl, clang::ObjCProtocolDecl,
                         clang::ObjCCategoryDecl>(decl)) {
      visit_(llvm::cast<clang::NamedDecl>(decl));
      walkMembers(llvm::cast<clang::DeclContext>(decl));
    } else if (llvm::isa<clang::FunctionDecl, clang::VarDecl, clang::TypedefNameDecl,
                         clang::ObjCMethodDecl>(decl)) {
      visit_(llvm::cast<clang::NamedDecl>(decl));
    }
  }

  void walkTag(const clang::TagDecl *tag) {
    if (!tag->isCompleteDefinition() || tag->isInvalidDecl() || !seen_.insert(tag).second)
      return;
    visit_(tag);
    if (!tag->isEnum())
      walkMembers(tag);
  }

  /// The instantiations that the source spells out are also members of their namespace.
  void walkClassTemplate(const clang::ClassTemplateDecl *pattern) {
    walk(pattern->getTemplatedDecl());
    if (!pattern->isCanonicalDecl() || pattern->getDeclContext()->isDependentContext())
      return;
    // Visiting one may instantiate more.
    for (const clang::RecordDecl *each : llvm::to_vector(pattern->specializations()))
      walkTag(each);
  }

  /// A library has the symbols of explicit instantiations, but no scope lists them as members.
  void walkFunctionTemplate(const clang::FunctionTemplateDecl *pattern) {
    if (!pattern->getInstantiatedFromMemberTemplate())
      walk(pattern->getTemplatedDecl());
    if (!pattern->isCanonicalDecl())
      return;
    for (const clang::FunctionDecl *each : pattern->specializations())
      if (const clang::TemplateSpecializationKind kind = each->getTemplateSpecializationKind();
          kind == clang::TSK_ExplicitInstantiationDeclaration ||
          kind == clang::TSK_ExplicitInstantiationDefinition)
        visit_(each);
  }

  Visitor visit_;
  bool entersTemplates_;
  llvm::DenseSet<const clang::Decl *> seen_;
};

class DeclarationSelector {
public:
  explicit DeclarationSelector(Describer &describer)
      : describer_(describer), selection_(describer.files.selection),
        goesByName_(!selection_.classes.empty() || !selection_.functions.empty()) {}

  std::vector<const clang::NamedDecl *> run() {
    const auto visit = [&](const clang::NamedDecl *decl) { consider(decl); };
    DeclarationWalker(visit, selection_.revision)
        .walkMembers(describer_.unit.ast.getTranslationUnitDecl());
    for (const auto *names : {&selection_.classes, &selection_.functions})
      for (const std::string &name : *names)
        if (!found_.contains(&name))
          describer_.description.missing.push_back(name);
    return std::move(selected_);
  }

private:
  void consider(const clang::NamedDecl *decl) {
    if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(decl))
      considerAsClassName(alias);
    const auto *record = llvm::dyn_cast<clang::RecordDecl>(decl);
    if (record && !record->hasNameForLinkage())
      return;
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
    if (function && !function->isTemplated() && !function->isConsteval() &&
        !isDescribable(function))
      return;
    llvm::ArrayRef<std::string> names;
    if (record || llvm::isa<clang::ObjCContainerDecl>(decl))
      names = selection_.classes;
    else if (function)
      names = selection_.functions;
    if ((goesByName_ ? isNamedIn(decl, names) : describer_.files.isSelected(decl->getLocation())) ||
        selectedScopes_.contains(decl->getDeclContext()))
      select(decl);
  }

  /// A class may be asked for by a typedef's name, and may not have been instantiated yet.
  void considerAsClassName(const clang::TypedefNameDecl *alias) {
    const clang::QualType type = alias->getUnderlyingType();
    if (!type->isDependentType() && type->isRecordType() && isNamedIn(alias, selection_.classes) &&
        describer_.knowledge.complete(type))
      select(type->getAsRecordDecl());
  }

  void select(const clang::NamedDecl *decl) {
    selected_.push_back(decl);
    if (llvm::isa<clang::RecordDecl, clang::ObjCContainerDecl>(decl))
      selectedScopes_.insert(llvm::cast<clang::DeclContext>(decl));
  }

  bool isNamedIn(const clang::NamedDecl *decl, llvm::ArrayRef<std::string> names) {
    const std::string name = names.empty() ? "" : describer_.nameOf(decl);
    bool isNamed = false;
    for (const std::string &wanted : names)
      if (answersTo(name, wanted)) {
        found_.insert(&wanted);
        isNamed = true;
      }
    return isNamed;
  }

  Describer &describer_;
  const Selection &selection_;
  bool goesByName_;
  std::vector<const clang::NamedDecl *> selected_;
  llvm::DenseSet<const clang::DeclContext *> selectedScopes_;
  llvm::DenseSet<const std::string *> found_;
};

} // namespace

std::vector<const clang::NamedDecl *> selectDeclarations(Describer &describer) {
  return DeclarationSelector(describer).run();
}

std::vector<const clang::NamedDecl *> ownDeclarations(Describer &describer) {
  std::vector<const clang::NamedDecl *> all;
  const auto visit = [&](const clang::NamedDecl *decl) {
    if (describer.files.isOwn(decl))
      all.push_back(decl);
  };
  DeclarationWalker(visit, described::Revision::Uses)
      .walkMembers(describer.unit.ast.getTranslationUnitDecl());
  return all;
}

} // namespace tenon::lower
