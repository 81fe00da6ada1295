// Precompiles a prefix into an entry of the header cache.
#include "tool/cache/precompile.h"

#include "lower/repair/repairer.h"
#include "tool/cache/cache_key.h"
#include "tool/cache/catch_up.h"
#include "tool/cache/early_instantiation.h"
#include "tool/cache/include_notes.h"
#include "tool/cache/unsaved_state.h"
#include "tool/support/cl_warnings.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tenon::tool {
namespace {

/// What is learned while the headers are parsed.
class Precompilation {
public:
  Precompilation(const Prefix &prefix, const CacheStore &store, llvm::StringRef key)
      : prefix(prefix), store_(store), key_(key) {}

  /// For when a compile that starts from the entry could differ from a plain one.
  [[noreturn]] void giveUp(Obstacle obstacle = Obstacle::Headers) {
    entry = {};
    entry.obstacle = obstacle;
    finish();
  }
  /// Saves the entry, and ends the process.
  [[noreturn]] void finish() {
    entry.facts = files->facts();
    store_.save(key_, entry);
    _exit(0);
  }

  const Prefix &prefix;
  CacheEntry entry;
  llvm::IntrusiveRefCntPtr<RecordingFileSystem> files = new RecordingFileSystem;
  PragmaWatch pragmas;
  IdentifierSet systemNames;
  MacroChanges macroChanges;
  InstantiationRecord instantiation;

private:
  const CacheStore &store_;
  llvm::StringRef key_;
};

class DependencyLog final : public clang::DependencyCollector {
public:
  explicit DependencyLog(CacheEntry &entry, llvm::StringRef mainName)
      : entry_(entry), mainName_(llvm::sys::path::remove_leading_dotslash(mainName)) {}

  void maybeAddDependency(llvm::StringRef name, bool, bool isSystem, bool, bool) override {
    if (name != mainName_ && seen_[isSystem].insert(name).second)
      entry_.dependencies.push_back({name.str(), isSystem});
  }

private:
  CacheEntry &entry_;
  llvm::StringRef mainName_;
  llvm::StringSet<> seen_[2];
};

class PreprocessorWatch final : public clang::PPCallbacks {
public:
  PreprocessorWatch(Precompilation &state, const clang::Preprocessor &preprocessor)
      : state_(state), preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()) {}

  /// A pushed macro comes back without a callback, so none may outlast an include that is shared.
  void InclusionDirective(clang::SourceLocation hash, const clang::Token &, llvm::StringRef, bool,
                          clang::CharSourceRange name, clang::OptionalFileEntryRef file,
                          llvm::StringRef searchPath, llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind kind) override {
    if (!file || !state_.prefix.isShared() || !sources_.isWrittenInMainFile(hash))
      return;
    if (state_.pragmas.hasUnsavedState())
      state_.giveUp();
    CacheEntry &entry = state_.entry;
    entry.includes.push_back(
        {.file = file->getName().str(),
         .manner = mannerOfInclude(preprocessor_, hash, searchPath, name, kind),
         .dependenciesBefore = uint32_t(entry.dependencies.size()),
         .spellingsBefore = uint32_t(entry.spellings.size())});
  }

  void MacroDefined(const clang::Token &name, const clang::MacroDirective *) override {
    state_.macroChanges[name.getIdentifierInfo()] = state_.entry.includes.size();
  }
  void MacroUndefined(const clang::Token &name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override {
    MacroDefined(name, nullptr);
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind kind, clang::FileID,
                        clang::SourceLocation) override {
    const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file);
    if (!entry || reason != LexedFileChangeReason::EnterFile || file == sources_.getMainFileID())
      return;
    state_.entry.spellings.push_back(entry->getName().str());
    state_.entry.nestings.push_back(
        {.depth = headersAround(sources_, file), .isSystem = clang::SrcMgr::isSystem(kind)});
  }

  /// Some macros tell the time, or speak of the source file, for which a stand-in is compiled.
  void MacroExpands(const clang::Token &token, const clang::MacroDefinition &definition,
                    clang::SourceRange, const clang::MacroArgs *) override {
    if (!definition.getMacroInfo()->isBuiltinMacro())
      return;
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    if (llvm::is_contained({"__TIME__", "__DATE__", "__TIMESTAMP__", "__BASE_FILE__"}, name) ||
        (llvm::is_contained({"__LINE__", "__FILE__", "__FILE_NAME__"}, name) &&
         sources_.isInMainFile(token.getLocation())) ||
        (name == "__INCLUDE_LEVEL__" && state_.prefix.isShared()))
      state_.giveUp();
  }

  void FileChanged(clang::SourceLocation, FileChangeReason, clang::SrcMgr::CharacteristicKind kind,
                   clang::FileID) override {
    isInSystemHeader_ = clang::SrcMgr::isSystem(kind);
  }

  /// Clang pushes some macros of its own, only so that they can be redefined without a warning.
  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind) override {
    if (!sources_.isWrittenInBuiltinFile(location))
      state_.pragmas.beginPragma();
  }

  void PragmaDiagnosticPush(clang::SourceLocation, llvm::StringRef) override {
    state_.pragmas.pushDiagnostics();
  }
  void PragmaDiagnosticPop(clang::SourceLocation, llvm::StringRef) override {
    state_.pragmas.popDiagnostics();
  }
  void PragmaWarningPush(clang::SourceLocation, int) override { state_.pragmas.pushDiagnostics(); }
  void PragmaWarningPop(clang::SourceLocation) override { state_.pragmas.popDiagnostics(); }
  void PragmaDiagnostic(clang::SourceLocation, llvm::StringRef, clang::diag::Severity,
                        llvm::StringRef) override {
    changeDiagnostics();
  }
  void PragmaWarning(clang::SourceLocation, PragmaWarningSpecifier, llvm::ArrayRef<int>) override {
    changeDiagnostics();
  }

  void see(const clang::Token &token) {
    state_.pragmas.see(token);
    if (isInSystemHeader_ && token.is(clang::tok::identifier))
      state_.systemNames.insert(token.getIdentifierInfo());
  }

private:
  /// The directives on the way to a shared prefix are read with the warnings that hold at its end.
  void changeDiagnostics() {
    if (state_.prefix.isShared() && !state_.pragmas.hasPushedDiagnostics())
      state_.giveUp();
  }

  Precompilation &state_;
  const clang::Preprocessor &preprocessor_;
  const clang::SourceManager &sources_;
  bool isInSystemHeader_ = false;
};

/// Writes the precompiled header, and finishes the entry.
class EntryWriter final : public clang::PCHGenerator {
public:
  EntryWriter(clang::CompilerInstance &compiler, Precompilation &state)
      : PCHGenerator(compiler.getPreprocessor(), compiler.getModuleCache(), "-", "",
                     std::make_shared<clang::PCHBuffer>(), compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        compiler_(compiler), state_(state) {}

  void HandleTranslationUnit(clang::ASTContext &ast) override {
    const clang::Sema &sema = compiler_.getSema();
    InstantiationRecord &instantiation = state_.instantiation;
    if (instantiation.hasSeenEnd != bool(ast.getLangOpts().CPlusPlus) ||
        state_.pragmas.hasUnsavedState() || hasUnsavedState(sema))
      state_.giveUp();
    if (!instantiation.isFaithful)
      state_.giveUp(instantiation.obstacle());
    PCHGenerator::HandleTranslationUnit(ast);
    if (!isComplete() || !state_.files->isFaithful())
      state_.giveUp();

    CacheEntry &entry = state_.entry;
    entry.precompiled = {getPCH().data(), getPCH().size()};
    entry.reliance = std::move(instantiation.reliance);
    for (const clang::NamedDecl *field : sema.UnusedPrivateFields)
      entry.unusedFields.push_back(getWriter().getDeclID(field).getRawValue());
    const std::string names =
        state_.prefix.isShared() ? NameTable::encode(ast.Idents, state_.macroChanges) : "";
    entry.names.bytes = names;
    state_.finish();
  }

private:
  clang::CompilerInstance &compiler_;
  Precompilation &state_;
};

class PrecompileAction final : public clang::ASTFrontendAction {
public:
  explicit PrecompileAction(Precompilation &state) : state_(state) {}

private:
  clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    clang::Preprocessor &preprocessor = compiler.getPreprocessor();
    auto watch = std::make_unique<PreprocessorWatch>(state_, preprocessor);
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher(
        [&watch = *watch](const clang::Token &token) { watch.see(token); });
    preprocessor.addPPCallbacks(std::move(watch));
    followWarningPragmas(preprocessor);
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    if (compiler.getLangOpts().CPlusPlus)
      consumers.push_back(lower::createRepairer());
    consumers.push_back(createEarlyInstantiator(state_.prefix.instantiation, state_.systemNames,
                                                state_.instantiation));
    consumers.push_back(std::make_unique<EntryWriter>(compiler, state_));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  Precompilation &state_;
};

/// Headers that draw any diagnostic are left to the plain compile, which shows it.
class DiagnosticWatch final : public clang::DiagnosticConsumer {
public:
  explicit DiagnosticWatch(Precompilation &state) : state_(state) {}
  void HandleDiagnostic(clang::DiagnosticsEngine::Level, const clang::Diagnostic &) override {
    const bool isInstantiating =
        state_.instantiation.hasSeenEnd && state_.prefix.instantiation != Instantiation::None;
    state_.giveUp(isInstantiating ? state_.instantiation.obstacle() : Obstacle::Headers);
  }

private:
  Precompilation &state_;
};

void precompileHere(const clang::CompilerInvocation &original, Precompilation &state) {
  const std::string name = standInPath(original, state.prefix);
  auto invocation = std::make_shared<clang::CompilerInvocation>(original);
  clang::FrontendOptions &frontend = invocation->getFrontendOpts();
  frontend.Inputs = {clang::FrontendInputFile(name, frontend.Inputs.front().getKind())};
  frontend.ProgramAction = clang::frontend::GeneratePCH;
  frontend.DisableFree = true;
  invocation->getDependencyOutputOpts() = {};
  invocation->getLangOpts().PCHInstantiateTemplates = true;
  const std::string whole =
      (state.prefix.text + (original.getLangOpts().CPlusPlus ? endOfHeaders : "")).str();
  invocation->getPreprocessorOpts().addRemappedFile(
      name, llvm::MemoryBuffer::getMemBuffer(whole, name).release());

  clang::CompilerInstance compiler(std::move(invocation));
  compiler.createVirtualFileSystem(state.files);
  compiler.createDiagnostics(new DiagnosticWatch(state));
  compiler.addDependencyCollector(std::make_shared<DependencyLog>(state.entry, name));
  PrecompileAction action(state);
  compiler.ExecuteAction(action);
}

} // namespace

void precompileIntoCache(const clang::CompilerInvocation &invocation, const Prefix &prefix,
                         const CacheStore &store, llvm::StringRef key) {
  // The only other thread waits for this one, so the child inherits no lock that is held.
  const pid_t child = fork();
  if (child > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, child, nullptr, 0);
  if (child != 0)
    return;
  // A limit on the size of files then makes the write fail, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  Precompilation state(prefix, store, key);
  precompileHere(invocation, state);
  _exit(0);
}

} // namespace tenon::tool
