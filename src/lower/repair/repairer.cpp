// Mends Clang's syntax tree while it is being parsed.
#include "lower/repair/repairer.h"

#include "lower/repair/repairs.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Serialization/ASTDeserializationListener.h"

namespace tenon::lower {
namespace {

class EmbedWatch final : public clang::PPCallbacks {
public:
  explicit EmbedWatch(bool &hasSeen) : hasSeen_(hasSeen) {}
  void EmbedDirective(clang::SourceLocation, llvm::StringRef, bool, clang::OptionalFileEntryRef,
                      const clang::LexEmbedParametersResult &) override {
    hasSeen_ = true;
  }

private:
  bool &hasSeen_;
};

/// Visits expressions only once the unit has shown something that may need it.
class Repairer final : public clang::SemaConsumer, clang::ASTDeserializationListener {
  void InitializeSema(clang::Sema &sema) override {
    keepConversionsInInstantiations(sema);
    sema.getPreprocessor().addPPCallbacks(std::make_unique<EmbedWatch>(visitsExpressions_));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    if (visitsExpressions_)
      llvm::for_each(group, repairExpressions);
    return true;
  }

  void HandleTagDeclDefinition(clang::TagDecl *tag) override { see(tag); }
  clang::ASTDeserializationListener *GetASTDeserializationListener() override { return this; }
  void DeclRead(clang::GlobalDeclID, const clang::Decl *decl) override { see(decl); }

  /// The library's own enumerations of bool are tags, which nobody makes from a real.
  void see(const clang::Decl *decl) {
    visitsExpressions_ |=
        isEnumerationOfBool(decl) &&
        !decl->getASTContext().getSourceManager().isInSystemHeader(decl->getLocation());
  }

  bool visitsExpressions_ = false;
};

} // namespace

std::unique_ptr<clang::ASTConsumer> createRepairer() {
  return std::make_unique<Repairer>();
}

} // namespace tenon::lower
