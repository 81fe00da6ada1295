// The entry to recording: Clang's syntax tree in, rows of the database out.
#include "xref/record/recorder.h"

#include "xref/record/collector.h"
#include "xref/store/writer.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Index/IndexingAction.h"
#include "llvm/Support/TimeProfiler.h"

namespace tenon::xref {
namespace {

/// The preprocessor may outlive the consumer, and so shares the collector.
class FileWatch final : public clang::PPCallbacks {
public:
  explicit FileWatch(std::shared_ptr<Collector> collector) : collector_(std::move(collector)) {}

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override {
    if (reason == EnterFile)
      collector_->addFile(location);
  }

private:
  std::shared_ptr<Collector> collector_;
};

class Recorder final : public clang::ASTConsumer {
public:
  Recorder(clang::CompilerInstance &compiler, llvm::StringRef database)
      : compiler_(compiler), database_(database),
        collector_(std::make_shared<Collector>(compiler.getPreprocessor())) {
    clang::index::IndexingOptions options;
    options.SystemSymbolFilter = clang::index::IndexingOptions::SystemSymbolFilterKind::All;
    clang::Preprocessor &preprocessor = compiler.getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<FileWatch>(collector_));
    preprocessor.addPPCallbacks(clang::index::indexMacrosCallback(*collector_, options));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (const clang::Decl *decl : group)
      if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
          function && function->isTemplateInstantiation())
        instantiations_.push_back(function);
    return true;
  }
  void HandleInterestingDecl(clang::DeclGroupRef) override {}
  void HandleTagDeclDefinition(clang::TagDecl *tag) override {
    if (const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
        record && clang::isTemplateInstantiation(record->getTemplateSpecializationKind()))
      instantiations_.push_back(record);
  }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *variable) override {
    instantiations_.push_back(variable);
  }

  void HandleTranslationUnit(clang::ASTContext &ast) override {
    clang::DiagnosticsEngine &diagnostics = ast.getDiagnostics();
    if (diagnostics.hasErrorOccurred())
      return;
    const llvm::TimeTraceScope timing("CrossReference");
    UnitRecords unit = collector_->collect(ast, instantiations_);
    if (const auto directory = compiler_.getVirtualFileSystem().getCurrentWorkingDirectory())
      unit.directory = *directory;
    unit.command = commandToParseAgain();
    if (llvm::Error error = storeUnit(database_, unit))
      diagnostics.Report(diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
          << llvm::toString(std::move(error));
  }

private:
  std::vector<std::string> commandToParseAgain() const {
    clang::CompilerInvocation invocation = compiler_.getInvocation();
    invocation.getFrontendOpts().ProgramAction = clang::frontend::ParseSyntaxOnly;
    invocation.getFrontendOpts().OutputFile.clear();
    return invocation.getCC1CommandLine();
  }

  clang::CompilerInstance &compiler_;
  std::string database_;
  std::shared_ptr<Collector> collector_;
  std::vector<const clang::Decl *> instantiations_;
};

} // namespace

std::unique_ptr<clang::ASTConsumer> createRecorder(clang::CompilerInstance &compiler,
                                                   llvm::StringRef database) {
  return std::make_unique<Recorder>(compiler, database);
}

} // namespace tenon::xref
