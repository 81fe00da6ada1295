// A compile that starts from an entry of the header cache.
#include "tool/cache/cached_compile.h"

#include "tool/cache/catch_up.h"
#include "tool/cache/include_notes.h"
#include "tool/cache/later_declarations.h"

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

namespace tenon::tool {
namespace {

/// It exists only in memory.
constexpr llvm::StringRef precompiledName = "/<header cache>";

/// Lists the cached headers as and where a plain compile does.
class ReplayedDependencies final : public clang::DependencyFileGenerator {
public:
  ReplayedDependencies(const clang::DependencyOutputOptions &options, llvm::StringRef source,
                       const CacheEntry &entry)
      : DependencyFileGenerator(options), entry_(entry) {
    replay({.name = llvm::sys::path::remove_leading_dotslash(source).str(), .isSystem = false});
    replayBefore(0);
  }
  void attachToASTReader(clang::ASTReader &) override {}

  /// Those from before this include of a shared prefix. If there is no such include, all.
  void replayBefore(size_t include) {
    const size_t end = include < entry_.includes.size()
                           ? entry_.includes[include].dependenciesBefore
                           : entry_.dependencies.size();
    for (; replayed_ < end; ++replayed_)
      replay(entry_.dependencies[replayed_]);
  }

private:
  void replay(const HeaderDependency &file) {
    maybeAddDependency(file.name, /*FromModule=*/false, file.isSystem, /*IsModuleFile=*/false,
                       /*IsMissing=*/false);
  }

  const CacheEntry &entry_;
  size_t replayed_ = 0;
};

/// Keeps messages back until it is known that a plain compile would word them alike. That is so
/// for warnings that point only into the source file, or into headers that were parsed now.
class HeldMessages final : public clang::TextDiagnosticPrinter {
public:
  HeldMessages(llvm::raw_ostream &stream, clang::DiagnosticOptions &options)
      : TextDiagnosticPrinter(stream, options), isInColour_(options.ShowColors) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &message) override {
    const clang::SourceLocation location = message.getLocation();
    // With a precompiled header, Clang does not colour the keywords of the lines that it quotes.
    areFaithful &= !isInColour_ && level < clang::DiagnosticsEngine::Error && location.isValid() &&
                   location.isFileID() &&
                   message.getSourceManager().isLocalSourceLocation(location);
    sayInstantiatedTooEarly |=
        message.getID() == clang::diag::err_specialization_after_instantiation;
    TextDiagnosticPrinter::HandleDiagnostic(level, message);
  }

  bool areFaithful = true;
  bool sayInstantiatedTooEarly = false;

private:
  bool isInColour_;
};

/// What may yet show that the plain compile has to run.
struct Attempt {
  const CacheEntry &entry;
  const HeldMessages &messages;
  std::shared_ptr<ReplayedDependencies> dependencies = nullptr;
  std::shared_ptr<IncludeNotes> includeNotes = nullptr;
  CatchUp catchUp = {};
  Obstacle later = Obstacle::None;
  CachedOutcome outcome = CachedOutcome::Done;

  /// The first setback is the one that counts. Only asked once the parser has had a token.
  CachedOutcome review() {
    if (outcome != CachedOutcome::Done)
      return outcome;
    if (catchUp.hasStrayed || catchUp.met < entry.includes.size())
      outcome = CachedOutcome::OtherBeginning;
    else if (later == Obstacle::OwnTemplates)
      outcome = CachedOutcome::LaterOwnDeclaration;
    else if (later != Obstacle::None)
      outcome = CachedOutcome::LaterDeclaration;
    else if (messages.sayInstantiatedTooEarly && entry.reliance.reach != Reach::Nothing)
      outcome = entry.reliance.reach == Reach::AllHeaders ? CachedOutcome::LaterOwnDeclaration
                                                          : CachedOutcome::LaterDeclaration;
    else if (!messages.areFaithful)
      outcome = CachedOutcome::Message;
    return outcome;
  }
};

/// Starts the attempt, and stops it with an error as soon as it has failed.
class AttemptConsumer final : public clang::SemaConsumer {
public:
  AttemptConsumer(clang::CompilerInstance &compiler, Attempt &attempt)
      : compiler_(compiler), attempt_(attempt) {}

  void InitializeSema(clang::Sema &sema) override {
    if (!attempt_.entry.includes.empty())
      followCatchUp(sema.getPreprocessor(), attempt_.entry, attempt_.catchUp,
                    [&attempt = attempt_] {
                      if (attempt.dependencies)
                        attempt.dependencies->replayBefore(attempt.catchUp.met);
                      if (attempt.includeNotes)
                        attempt.includeNotes->replayBefore(attempt.catchUp.met);
                    });
    // Clang does not save the fields that -Wunused-private-field is watching.
    clang::ASTReader &reader = *compiler_.getASTReader();
    clang::serialization::ModuleFile &file = reader.getModuleManager().getPrimaryModule();
    for (const uint64_t field : attempt_.entry.unusedFields)
      sema.UnusedPrivateFields.insert(reader.GetLocalDeclAs<clang::NamedDecl>(
          file, clang::LocalDeclID::get(reader, file, field)));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef) override { return goesOn(); }
  void HandleInterestingDecl(clang::DeclGroupRef) override {}
  void HandleTranslationUnit(clang::ASTContext &) override { goesOn(); }

private:
  bool goesOn() {
    if (attempt_.review() == CachedOutcome::Done)
      return true;
    clang::DiagnosticsEngine &diagnostics = compiler_.getDiagnostics();
    diagnostics.Report(
        diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Fatal, "the cache is given up"));
    // To stop within a header would leave its event open, which spoils the totals of a trace.
    return llvm::timeTraceProfilerEnabled() && !compiler_.getPreprocessor().isInPrimaryFile();
  }

  clang::CompilerInstance &compiler_;
  Attempt &attempt_;
};

std::unique_ptr<clang::ASTConsumer> createChecks(clang::CompilerInstance &compiler,
                                                 Attempt &attempt) {
  std::vector<std::unique_ptr<clang::ASTConsumer>> all;
  if (auto later = createLaterDeclarationCheck(attempt.entry.reliance, attempt.later))
    all.push_back(std::move(later));
  all.push_back(std::make_unique<AttemptConsumer>(compiler, attempt));
  return std::make_unique<clang::MultiplexConsumer>(std::move(all));
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystemWith(const CacheEntry &entry) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  memory->addFileNoOwn(precompiledName, 0, {entry.precompiled, precompiledName});
  auto files =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(withNamesAsSpelled(entry.spellings));
  files->pushOverlay(memory);
  return files;
}

} // namespace

CachedOutcome compileFromEntry(const clang::CompilerInvocation &plain, const Prefix &prefix,
                               const CacheEntry &entry, ExecuteJob execute) {
  const llvm::TimeTraceScope timing("CompileFromHeaderCache");
  auto invocation = std::make_shared<clang::CompilerInvocation>(plain);
  invocation->getPreprocessorOpts().ImplicitPCHInclude = precompiledName;
  invocation->getPreprocessorOpts().PrecompiledPreambleBytes = {
      prefix.replacedBytes, /*ends at the start of a line*/ true};
  const clang::DependencyOutputOptions dependencies =
      std::exchange(invocation->getDependencyOutputOpts(), {});

  std::string text;
  llvm::raw_string_ostream stream(text);
  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  HeldMessages messages(stream, compiler->getDiagnosticOpts());
  compiler->createVirtualFileSystem(fileSystemWith(entry));
  compiler->createDiagnostics(&messages, /*ShouldOwnClient=*/false);
  compiler->setVerboseOutputStream(stream);
  Attempt attempt{.entry = entry, .messages = messages};
  if (!dependencies.OutputFile.empty()) {
    attempt.dependencies = std::make_shared<ReplayedDependencies>(
        dependencies, plain.getFrontendOpts().Inputs.front().getFile(), entry);
    compiler->addDependencyCollector(attempt.dependencies);
  }
  if (dependencies.ShowIncludesDest != clang::ShowIncludesDestination::None) {
    attempt.includeNotes = std::make_shared<IncludeNotes>(dependencies, entry);
    compiler->addDependencyCollector(attempt.includeNotes);
  }
  if (!execute(*compiler, createChecks(*compiler, attempt)))
    messages.areFaithful = false;
  llvm::BuryPointer(std::move(compiler));
  if (attempt.review() != CachedOutcome::Done)
    return attempt.outcome;
  if (attempt.includeNotes)
    attempt.includeNotes->print();
  llvm::errs() << text;
  return attempt.outcome;
}

} // namespace tenon::tool
