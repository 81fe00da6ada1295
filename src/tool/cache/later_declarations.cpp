// Whether a template that was instantiated ahead would have seen a declaration that came later.
#include "tool/cache/later_declarations.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Serialization/ASTDeserializationListener.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace tenon::tool {
namespace {

clang::TemplateSpecializationKind specializationKindOf(const clang::Decl *decl) {
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    return function->getTemplateSpecializationKind();
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl))
    return variable->getTemplateSpecializationKind();
  if (const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(decl))
    return record->getTemplateSpecializationKind();
  return clang::TSK_Undeclared;
}

bool addsAttribute(const clang::Decl *decl) {
  return llvm::any_of(decl->attrs(), [](const clang::Attr *each) {
    return !each->isInherited() && !each->isImplicit();
  });
}

/// A mere body is not seen, unless it is evaluated, instantiated, or gives the result its type.
bool functionSaysMore(const clang::FunctionDecl *function) {
  const auto addsDefault = [](const clang::ParmVarDecl *parameter) {
    return parameter->hasDefaultArg() && !parameter->hasInheritedDefaultArg();
  };
  // The class may have been taken for one whose virtual table is defined elsewhere.
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  if (method && method->isVirtual() && method->isInlined())
    return true;
  return function->isConstexpr() || function->isDependentContext() ||
         function->getDeclaredReturnType()->getContainedDeducedType() ||
         llvm::any_of(function->parameters(), addsDefault) || addsAttribute(function);
}

/// The value of one that is neither constant nor a reference is not seen.
bool variableSaysMore(const clang::VarDecl *variable) {
  const clang::QualType type = variable->getPreviousDecl()->getType();
  return type.isConstant(variable->getASTContext()) || type->isReferenceType() ||
         type->isIncompleteArrayType() || variable->isTemplated() || variable->isConstexpr() ||
         addsAttribute(variable);
}

/// A friend that takes its own class is not declared by another class first, and is not called
/// before its class is instantiated.
bool takesObjectOf(const clang::FunctionDecl *function, const clang::CXXRecordDecl *record) {
  return llvm::any_of(function->parameters(), [&](const clang::ParmVarDecl *parameter) {
    return clang::declaresSameEntity(
        parameter->getType().getNonReferenceType()->getAsCXXRecordDecl(), record);
  });
}

/// An explicit instantiation gives a class its own line, which the members that the compiler
/// declares afterwards then take.
bool movesImplicitMember(const clang::Decl *instantiation) {
  const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(instantiation);
  return record && llvm::any_of(record->methods(), [](const clang::CXXMethodDecl *method) {
           return method->isFromASTFile() && method->isImplicit() && !method->isTrivial() &&
                  method->isUsed();
         });
}

/// Whether `decl` specialises a template, or adds to what an earlier declaration said.
bool saysMore(const clang::Decl *decl) {
  const clang::TemplateSpecializationKind kind = specializationKindOf(decl);
  if (kind != clang::TSK_Undeclared)
    return kind == clang::TSK_ExplicitSpecialization ||
           (kind != clang::TSK_ImplicitInstantiation && movesImplicitMember(decl));
  if (!decl->getPreviousDecl())
    return false;
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    return functionSaysMore(function);
  if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(decl))
    return tag->isThisDeclarationADefinition();
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl))
    return variableSaysMore(variable);
  return llvm::isa<clang::TemplateDecl>(decl);
}

/// A friend is found only through its class, until it is declared again outside.
bool givesNewName(const clang::Decl *decl, Region reach) {
  const auto isVisible = [](const clang::Decl *each) {
    return each->getFriendObjectKind() == clang::Decl::FOK_None;
  };
  for (const clang::Decl *old = decl->getPreviousDecl(); old; old = old->getPreviousDecl())
    if (isVisible(old) && reach(old))
      return false;
  return isVisible(decl);
}

/// An `extern template` spares a plain compile from instantiating what is not inline.
bool isDefinedInVain(const clang::ValueDecl *decl) {
  if (specializationKindOf(decl) != clang::TSK_ExplicitInstantiationDeclaration)
    return false;
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    return function->isDefined() && !function->isInlined();
  const auto *variable = llvm::cast<clang::VarDecl>(decl);
  return variable->getDefinition() && !variable->isInline();
}

class LaterDeclarationCheck final : public DeclarationCollector, clang::ASTDeserializationListener {
public:
  LaterDeclarationCheck(const Reliance &reliance, Obstacle &found)
      : reliance_(reliance), found_(found) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    DeclarationCollector::HandleTopLevelDecl(group);
    check();
    return true;
  }
  void HandleInterestingDecl(clang::DeclGroupRef) override {}
  void HandleTranslationUnit(clang::ASTContext &) override {
    check();
    if (const auto found = llvm::find_if(instantiated_, isDefinedInVain);
        found != instantiated_.end())
      blame(*found);
  }
  clang::ASTDeserializationListener *GetASTDeserializationListener() override { return this; }

private:
  void DeclRead(clang::GlobalDeclID, const clang::Decl *decl) override {
    if (const auto *value = llvm::dyn_cast<clang::ValueDecl>(decl);
        value && specializationKindOf(decl) == clang::TSK_ImplicitInstantiation)
      instantiated_.push_back(value);
  }

  /// The cached declarations come only to `HandleInterestingDecl`.
  bool isOutside(const clang::Decl *) const override { return true; }

  bool wasLookedUp(const clang::DeclContext *space, clang::DeclarationName name) const {
    return reliance_.lookups.contains(lookupKey(space, name));
  }

  /// The language hides a later using-directive from a template. Clang follows it for the operators
  /// that it looks up anew, as for a range-based `for`. That gains nothing from a namespace where
  /// the operator is found through its arguments, as those of `std` are.
  bool bringsInOperator(const clang::DeclContext *user,
                        const clang::UsingDirectiveDecl *directive) {
    const clang::NamespaceDecl *used = directive->getNominatedNamespace();
    if (!usersOf_[used->getPrimaryContext()].insert(user).second)
      return false;
    for (int kind = clang::OO_None + 1; kind < clang::NUM_OVERLOADED_OPERATORS; ++kind) {
      const clang::DeclarationName name = used->getASTContext().DeclarationNames.getCXXOperatorName(
          clang::OverloadedOperatorKind(kind));
      if (wasLookedUp(user, name) && !wasLookedUp(used, name) && !used->lookup(name).empty())
        return true;
    }
    return llvm::any_of(used->using_directives(),
                        [&](const auto *further) { return bringsInOperator(user, further); });
  }

  void check() {
    const auto isInReach = [&](const clang::Decl *decl) {
      return decl->isFromASTFile() &&
             (reliance_.reach == Reach::AllHeaders || isInSystemHeader(decl));
    };
    const auto wasSought = [&](const clang::DeclContext *space, const clang::NamedDecl *decl) {
      if (const auto *directive = llvm::dyn_cast<clang::UsingDirectiveDecl>(decl))
        return wasLookedUp(space, decl->getDeclName()) && bringsInOperator(space, directive);
      const clang::DeclarationName name = decl->getDeclName();
      const auto wasLookedUpIn = [&](const auto *user) { return wasLookedUp(user, name); };
      return wasLookedUp(space, name) ||
             (name.getCXXOverloadedOperator() != clang::OO_None &&
              llvm::any_of(usersOf_[space->getPrimaryContext()], wasLookedUpIn));
    };
    if (const clang::Decl *seen = findSeen(isInReach, wasSought))
      blame(seen);
  }

  void blame(const clang::Decl *decl) {
    const bool isOwn = reliance_.reach == Reach::AllHeaders && !isInSystemHeader(decl);
    found_ = std::max(found_, isOwn ? Obstacle::OwnTemplates : Obstacle::AnyTemplates);
  }

  const Reliance &reliance_;
  Obstacle &found_;
  /// The cached functions and variables that were instantiated implicitly.
  std::vector<const clang::ValueDecl *> instantiated_;
  /// The namespaces whose later using-directives lead to each one.
  llvm::DenseMap<const clang::DeclContext *, llvm::SmallPtrSet<const clang::DeclContext *, 2>>
      usersOf_;
};

} // namespace

std::string lookupKey(const clang::DeclContext *space, clang::DeclarationName name) {
  std::string key = name.getAsString();
  for (; space; space = space->getParent())
    if (const auto *named = llvm::dyn_cast<clang::NamespaceDecl>(space))
      key.append(" in ").append(named->getName());
  return key;
}

llvm::SmallVector<const clang::Decl *> friendsThatSayMore(const clang::TagDecl *tag) {
  llvm::SmallVector<const clang::Decl *> found;
  const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
  if (!record || !record->hasDefinition() || record->isDependentContext())
    return found;
  for (const clang::FriendDecl *each : record->friends()) {
    const clang::NamedDecl *named = each->getFriendDecl();
    const clang::FunctionDecl *function = named ? named->getAsFunction() : nullptr;
    if (function && (function->getPreviousDecl() || !takesObjectOf(function, record)) &&
        (function->isThisDeclarationADefinition() ||
         function->isThisDeclarationInstantiatedFromAFriendDefinition()) &&
        functionSaysMore(function))
      found.push_back(function);
  }
  return found;
}

bool DeclarationCollector::HandleTopLevelDecl(clang::DeclGroupRef group) {
  for (const clang::Decl *decl : group)
    gather(decl);
  return true;
}

void DeclarationCollector::HandleTagDeclDefinition(clang::TagDecl *tag) {
  for (const clang::Decl *function : friendsThatSayMore(tag))
    if (isOutside(function))
      additions_.push_back(function);
}

void DeclarationCollector::AddedVisibleDecl(const clang::DeclContext *space,
                                            const clang::Decl *decl) {
  if (space->isFileContext() && isOutside(decl))
    visible_.emplace_back(space, llvm::cast<clang::NamedDecl>(decl));
}

void DeclarationCollector::gather(const clang::Decl *decl) {
  // A system header may open a namespace around one of the program's.
  if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(decl))
    for (const clang::Decl *member : llvm::cast<clang::DeclContext>(decl)->noload_decls())
      gather(member);
  else if (saysMore(decl) && isOutside(decl))
    additions_.push_back(decl);
}

const clang::Decl *DeclarationCollector::findSeen(Region reach, Sought wasSought) {
  for (const auto &[space, decl] : std::exchange(visible_, {}))
    if (givesNewName(decl, reach) && wasSought(space, decl))
      return decl;
  for (const clang::Decl *decl : std::exchange(additions_, {}))
    if (isPossiblyMadeOf(reach, decl))
      return decl;
  return nullptr;
}

std::unique_ptr<clang::ASTConsumer> createLaterDeclarationCheck(const Reliance &reliance,
                                                                Obstacle &found) {
  if (reliance.reach == Reach::Nothing)
    return nullptr;
  return std::make_unique<LaterDeclarationCheck>(reliance, found);
}

} // namespace tenon::tool
