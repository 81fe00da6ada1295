// Whether a template that was instantiated ahead would have seen a declaration that came later.
#pragma once

#include "tool/cache/cache_entry.h"
#include "tool/cache/origin.h"

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclarationName.h"
#include "clang/Sema/SemaConsumer.h"

namespace tenon::tool {

/// A lookup of `name` in a namespace, as text that another compile can compare.
std::string lookupKey(const clang::DeclContext *space, clang::DeclarationName name);

/// The functions that a class defines as friends, where that says more about an earlier
/// declaration.
llvm::SmallVector<const clang::Decl *> friendsThatSayMore(const clang::TagDecl *tag);

/// Gathers the declarations outside a region that an instantiation within it could see.
class DeclarationCollector : public clang::SemaConsumer, clang::ASTMutationListener {
public:
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override;
  void HandleTagDeclDefinition(clang::TagDecl *tag) override;
  clang::ASTMutationListener *GetASTMutationListener() override { return this; }

protected:
  using Sought = llvm::function_ref<bool(const clang::DeclContext *, const clang::NamedDecl *)>;

  /// One of those gathered since the last call that has a name which was sought, or says more about
  /// something in `reach`. Null if there is none.
  const clang::Decl *findSeen(Region reach, Sought wasSought);

private:
  virtual bool isOutside(const clang::Decl *decl) const = 0;

  void AddedVisibleDecl(const clang::DeclContext *space, const clang::Decl *decl) override;
  void gather(const clang::Decl *decl);

  std::vector<std::pair<const clang::DeclContext *, const clang::NamedDecl *>> visible_;
  std::vector<const clang::Decl *> additions_;
};

/// Sets `found` at the first such declaration. Null if there can be none.
std::unique_ptr<clang::ASTConsumer> createLaterDeclarationCheck(const Reliance &reliance,
                                                                Obstacle &found);

} // namespace tenon::tool
