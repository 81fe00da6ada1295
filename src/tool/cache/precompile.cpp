// Precompiles the directives with which a file begins.
#include "tool/cache/precompile.h"

#include "tool/cache/early_instantiation.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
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

/// A declaration that means nothing, by which the consumer knows that the headers have ended.
constexpr llvm::StringRef endOfHeaders = "extern \"C++\" {}\n";

/// What is learned while the headers are parsed.
struct Precompilation {
  CacheEntry entry;
  std::shared_ptr<clang::PCHBuffer> output = std::make_shared<clang::PCHBuffer>();
  /// Cleared if a compile that starts from the result could differ from a plain one.
  bool isFaithful = true;
  int pushedMacros = 0;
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

  /// The stack of `push_macro` is private to the preprocessor, and is not saved.
  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind) override {
    if (sources_.isWrittenInBuiltinFile(location))
      return;
    const char *start = sources_.getCharacterData(sources_.getSpellingLoc(location));
    const llvm::StringRef line(start, std::strcspn(start, "\n"));
    state_.pushedMacros += int(line.contains("push_macro")) - int(line.contains("pop_macro"));
  }

private:
  Precompilation &state_;
  const clang::SourceManager &sources_;
};

template <typename Value> bool isInForce(const clang::Sema::PragmaStack<Value> &pragma) {
  return pragma.hasValue() || !pragma.Stack.empty();
}

bool hasUnsavedState(const clang::Preprocessor &preprocessor) {
  return preprocessor.getLastFPEvalPragmaLocation().isValid() || preprocessor.getMaxTokens() != 0 ||
         llvm::any_of(preprocessor.getIdentifierTable(), [](const auto &entry) {
           const clang::IdentifierInfo *name = entry.second;
           return name->isDeprecatedMacro() || name->isRestrictExpansion() || name->isFinal();
         });
}

/// Having no body, such a definition is not passed on by the reader of a precompiled header.
bool definesAlias(const clang::Decl *decl) {
  if (llvm::isa<clang::TranslationUnitDecl, clang::NamespaceDecl, clang::LinkageSpecDecl>(decl))
    return llvm::any_of(llvm::cast<clang::DeclContext>(decl)->decls(), definesAlias);
  return (decl->hasAttr<clang::AliasAttr>() && !decl->hasAttr<clang::WeakRefAttr>()) ||
         decl->hasAttr<clang::IFuncAttr>();
}

/// Whether the headers leave behind state that a precompiled header does not keep.
bool hasUnsavedState(const clang::Sema &sema) {
  const auto sections = {&sema.PragmaClangBSSSection, &sema.PragmaClangDataSection,
                         &sema.PragmaClangRodataSection, &sema.PragmaClangRelroSection,
                         &sema.PragmaClangTextSection};
  return hasUnsavedState(sema.getPreprocessor()) || !sema.WeakTopLevelDecl.empty() ||
         definesAlias(sema.getASTContext().getTranslationUnitDecl()) ||
         llvm::any_of(sections, [](const auto *section) { return section->Valid; }) ||
         isInForce(sema.VtorDispStack) || isInForce(sema.DataSegStack) ||
         isInForce(sema.BSSSegStack) || isInForce(sema.ConstSegStack) ||
         isInForce(sema.CodeSegStack) || isInForce(sema.StrictGuardStackCheckStack) ||
         sema.CurInitSeg || sema.VisContext || !sema.PragmaAttributeStack.empty() ||
         !sema.MSPragmaOptimizeIsOn || !sema.MSFunctionNoBuiltins.empty() ||
         !sema.ExtnameUndeclaredIdentifiers.empty() || !sema.getASTContext().SectionInfos.empty() ||
         llvm::any_of(sema.UnusedPrivateFields, [&](const clang::NamedDecl *field) {
           return !sema.getSourceManager().isInSystemHeader(field->getLocation());
         });
}

/// Runs ahead of the writer. It keeps the program's own templates from being instantiated with the
/// headers: they must see what the rest of the file declares.
class HeaderConsumer final : public clang::SemaConsumer {
public:
  explicit HeaderConsumer(Precompilation &state) : state_(state) {}

  void InitializeSema(clang::Sema &sema) override { sema_ = &sema; }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    const auto *marker = llvm::dyn_cast<clang::LinkageSpecDecl>(*group.begin());
    if (!marker || !sema_->getSourceManager().isWrittenInMainFile(marker->getBeginLoc()))
      return true;
    hasSeenEnd_ = true;
    for (const auto &pending : std::exchange(sema_->PendingInstantiations, {}))
      (isMadeOfSystemHeaders(pending.first) ? sema_->PendingInstantiations : withheld_)
          .push_back(pending);
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext &ast) override {
    llvm::append_range(sema_->PendingInstantiations, withheld_);
    if (hasSeenEnd_ != bool(ast.getLangOpts().CPlusPlus) || hasUnsavedState(*sema_))
      state_.isFaithful = false;
  }

private:
  Precompilation &state_;
  clang::Sema *sema_ = nullptr;
  std::deque<clang::Sema::PendingImplicitInstantiation> withheld_;
  bool hasSeenEnd_ = false;
};

class PrecompileAction final : public clang::ASTFrontendAction {
public:
  explicit PrecompileAction(Precompilation &state) : state_(state) {}

private:
  clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    clang::Preprocessor &preprocessor = compiler.getPreprocessor();
    preprocessor.addPPCallbacks(
        std::make_unique<PreprocessorWatch>(state_, compiler.getSourceManager()));
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<HeaderConsumer>(state_));
    consumers.push_back(std::make_unique<clang::PCHGenerator>(
        preprocessor, compiler.getModuleCache(), "-", "", state_.output, compiler.getCodeGenOpts(),
        llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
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
  if (state.output->IsComplete && state.isFaithful && state.pushedMacros == 0 &&
      files->isFaithful())
    state.entry.precompiled = {state.output->Data.data(), state.output->Data.size()};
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
