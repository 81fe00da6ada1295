// Instantiates templates along with the headers, and records what that relied on.
#include "tool/cache/early_instantiation.h"

#include "tool/cache/later_declarations.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExternalASTSource.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

namespace tenon::tool {
namespace {

/// Clang asks an external source about each name that is looked up in a namespace with external
/// storage. This one has no declarations to give, and only listens.
class LookupRecorder final : public clang::ExternalASTSource {
public:
  void start(clang::ASTContext &ast) {
    ast.setExternalSource(this);
    watch(ast.getTranslationUnitDecl());
  }

  llvm::StringSet<> stop(clang::ASTContext &ast) {
    for (clang::DeclContext *space : watched_)
      space->setHasExternalVisibleStorage(false);
    ast.setExternalSource(nullptr);
    llvm::StringSet<> keys;
    for (const auto &[space, name] : asked_)
      keys.insert(lookupKey(space, name));
    return keys;
  }

  bool FindExternalVisibleDeclsByName(const clang::DeclContext *space, clang::DeclarationName name,
                                      const clang::DeclContext *) override {
    asked_.insert({space, name});
    return false;
  }

private:
  void watch(clang::DeclContext *context) {
    if (context->isFileContext() && context == context->getPrimaryContext()) {
      context->buildLookup(); // Names that entered the table later would not be asked about.
      context->setHasExternalVisibleStorage(true);
      watched_.push_back(context);
    }
    for (clang::Decl *decl : context->decls())
      if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(decl))
        watch(llvm::cast<clang::DeclContext>(decl));
  }

  std::vector<clang::DeclContext *> watched_;
  llvm::DenseSet<std::pair<const clang::DeclContext *, clang::DeclarationName>> asked_;
};

bool runsAtStartUp(const clang::VarDecl *variable) {
  const clang::VarDecl *definition = variable->getDefinition();
  return definition && ((definition->hasInit() && !definition->hasConstantInitialization()) ||
                        definition->needsDestruction(definition->getASTContext()));
}

class EarlyInstantiator final : public DeclarationCollector {
public:
  EarlyInstantiator(Instantiation when, const IdentifierSet &systemNames,
                    InstantiationRecord &record)
      : when_(when), systemNames_(systemNames), record_(record) {}

  void InitializeSema(clang::Sema &sema) override { sema_ = &sema; }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    const auto *marker = llvm::dyn_cast<clang::LinkageSpecDecl>(*group.begin());
    if (marker && sema_->getSourceManager().isWrittenInMainFile(marker->getBeginLoc()))
      startInstantiating();
    return DeclarationCollector::HandleTopLevelDecl(group);
  }

  /// A class that defines a friend changes what the rest of the file can evaluate, from the moment
  /// that it is instantiated.
  void HandleTagDeclDefinition(clang::TagDecl *tag) override {
    record_.isFaithful &= !record_.hasSeenEnd || friendsThatSayMore(tag).empty();
    DeclarationCollector::HandleTagDeclDefinition(tag);
  }

  /// A plain compile would initialise it after the variables of the rest of the file.
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *variable) override {
    if (record_.hasSeenEnd)
      variables_.push_back(variable);
  }

  void HandleTranslationUnit(clang::ASTContext &ast) override {
    llvm::append_range(sema_->PendingInstantiations, withheld_);
    record_.isFaithful &= llvm::none_of(variables_, runsAtStartUp);
    Reliance &reliance = record_.reliance;
    if (recorder_) {
      reliance.lookups = recorder_->stop(ast);
      reliance.reach = record_.coversOwnTemplates || leadsOutOfSystemHeaders(reliance)
                           ? Reach::AllHeaders
                           : Reach::SystemHeaders;
    }
  }

private:
  bool isOutside(const clang::Decl *decl) const override { return !isInSystemHeader(decl); }

  /// Sema instantiates what is still pending when the file ends.
  void startInstantiating() {
    record_.hasSeenEnd = true;
    for (const auto &pending : std::exchange(sema_->PendingInstantiations, {})) {
      const bool isOwn = !isSurelyMadeOf(isInSystemHeader, pending.first);
      const bool isAhead =
          when_ >= (isOwn ? Instantiation::OfAllHeaders : Instantiation::OfSystemHeaders);
      record_.coversOwnTemplates |= isOwn && isAhead;
      (isAhead ? sema_->PendingInstantiations : withheld_).push_back(pending);
    }
    if (sema_->PendingInstantiations.empty())
      return;
    recorder_ = llvm::makeIntrusiveRefCnt<LookupRecorder>();
    recorder_->start(sema_->getASTContext());
  }

  /// The program's own headers are seen in the same ways as later declarations are. A system header
  /// may also have named one of their declarations as it was parsed.
  bool leadsOutOfSystemHeaders(const Reliance &reliance) {
    const auto wasSought = [&](const clang::DeclContext *space, const clang::NamedDecl *decl) {
      const clang::DeclarationName name = decl->getDeclName();
      if (reliance.lookups.contains(lookupKey(space, name)))
        return true;
      const bool isShared = isSurelyMadeOf(isInSystemHeader, llvm::cast<clang::Decl>(space));
      return isShared &&
             (!name.isIdentifier() || systemNames_.contains(name.getAsIdentifierInfo()));
    };
    return findSeen(isInSystemHeader, wasSought) != nullptr;
  }

  Instantiation when_;
  const IdentifierSet &systemNames_;
  InstantiationRecord &record_;
  clang::Sema *sema_ = nullptr;
  llvm::IntrusiveRefCntPtr<LookupRecorder> recorder_;
  std::deque<clang::Sema::PendingImplicitInstantiation> withheld_;
  std::vector<const clang::VarDecl *> variables_;
};

} // namespace

std::unique_ptr<clang::ASTConsumer> createEarlyInstantiator(Instantiation when,
                                                            const IdentifierSet &systemNames,
                                                            InstantiationRecord &record) {
  return std::make_unique<EarlyInstantiator>(when, systemNames, record);
}

} // namespace tenon::tool
