// Precompiles the directives with which a file begins.
#include "tool/cache/precompile.h"

#include "lower/repair/repairer.h"
#include "tool/cache/early_instantiation.h"
#include "tool/cache/unsaved_state.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tenon::tool {
namespace {

/// What is learned while the headers are parsed.
struct Precompilation {
  CacheEntry entry;
  std::shared_ptr<clang::PCHBuffer> output = std::make_shared<clang::PCHBuffer>();
  /// Cleared if a compile that starts from the result could differ from a plain one.
  bool isFaithful = true;
  PragmaWatch pragmas;
  IdentifierSet systemNames;
  std::optional<Reliance> reliance;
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
  PreprocessorWatch(Precompilation &state, const clang::SourceManager &sources)
      : state_(state), sources_(sources) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file);
    if (entry && reason == LexedFileChangeReason::EnterFile && file != sources_.getMainFileID())
      state_.entry.spellings.push_back(entry->getName().str());
  }

  /// Some macros tell the time, or speak of the source file, for which a stand-in is compiled.
  void MacroExpands(const clang::Token &token, const clang::MacroDefinition &definition,
                    clang::SourceRange, const clang::MacroArgs *) override {
    if (!definition.getMacroInfo()->isBuiltinMacro())
      return;
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    if (llvm::is_contained({"__TIME__", "__DATE__", "__TIMESTAMP__", "__BASE_FILE__"}, name) ||
        (llvm::is_contained({"__LINE__", "__FILE__", "__FILE_NAME__"}, name) &&
         sources_.isInMainFile(token.getLocation())))
      state_.isFaithful = false;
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

  void see(const clang::Token &token) {
    state_.pragmas.see(token);
    if (isInSystemHeader_ && token.is(clang::tok::identifier))
      state_.systemNames.insert(token.getIdentifierInfo());
  }

private:
  Precompilation &state_;
  const clang::SourceManager &sources_;
  bool isInSystemHeader_ = false;
};

class PrecompileAction final : public clang::ASTFrontendAction {
public:
  explicit PrecompileAction(Precompilation &state) : state_(state) {}

private:
  clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    clang::Preprocessor &preprocessor = compiler.getPreprocessor();
    auto watch = std::make_unique<PreprocessorWatch>(state_, compiler.getSourceManager());
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher(
        [&watch = *watch](const clang::Token &token) { watch.see(token); });
    preprocessor.addPPCallbacks(std::move(watch));
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    if (compiler.getLangOpts().CPlusPlus)
      consumers.push_back(lower::createRepairer());
    consumers.push_back(createEarlyInstantiator(state_.systemNames, state_.reliance));
    consumers.push_back(std::make_unique<clang::PCHGenerator>(
        preprocessor, compiler.getModuleCache(), "-", "", state_.output, compiler.getCodeGenOpts(),
        llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    if (state_.pragmas.hasUnsavedState() || hasUnsavedState(getCompilerInstance().getSema()))
      state_.isFaithful = false;
  }

  Precompilation &state_;
};

/// Headers that draw any diagnostic are left to the plain compile, which shows it.
class DiagnosticWatch final : public clang::DiagnosticConsumer {
public:
  explicit DiagnosticWatch(Precompilation &state) : state_(state) {}
  void HandleDiagnostic(clang::DiagnosticsEngine::Level, const clang::Diagnostic &) override {
    state_.isFaithful = false;
  }

private:
  Precompilation &state_;
};

void precompileHere(const clang::CompilerInvocation &original, llvm::StringRef name,
                    llvm::StringRef text, const CacheStore &store, llvm::StringRef key) {
  auto invocation = std::make_shared<clang::CompilerInvocation>(original);
  clang::FrontendOptions &frontend = invocation->getFrontendOpts();
  frontend.Inputs = {clang::FrontendInputFile(name, frontend.Inputs.front().getKind())};
  frontend.ProgramAction = clang::frontend::GeneratePCH;
  frontend.DisableFree = true;
  invocation->getDependencyOutputOpts() = {};
  invocation->getLangOpts().PCHInstantiateTemplates = true;
  const std::string whole = (text + (original.getLangOpts().CPlusPlus ? endOfHeaders : "")).str();
  invocation->getPreprocessorOpts().addRemappedFile(
      name, llvm::MemoryBuffer::getMemBuffer(whole, name).release());

  Precompilation state;
  const auto files = llvm::makeIntrusiveRefCnt<RecordingFileSystem>();
  clang::CompilerInstance compiler(std::move(invocation));
  compiler.createVirtualFileSystem(files);
  compiler.createDiagnostics(new DiagnosticWatch(state));
  compiler.addDependencyCollector(std::make_shared<DependencyLog>(state.entry, name));
  PrecompileAction action(state);
  compiler.ExecuteAction(action);

  state.entry.facts = files->facts();
  if (state.output->IsComplete && state.isFaithful && state.reliance && files->isFaithful()) {
    state.entry.precompiled = {state.output->Data.data(), state.output->Data.size()};
    state.entry.reliance = std::move(*state.reliance);
  }
  store.save(key, state.entry);
}

} // namespace

void precompileIntoCache(const clang::CompilerInvocation &invocation, llvm::StringRef name,
                         llvm::StringRef text, const CacheStore &store, llvm::StringRef key) {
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
  precompileHere(invocation, name, text, store, key);
  _exit(0);
}

} // namespace tenon::tool
