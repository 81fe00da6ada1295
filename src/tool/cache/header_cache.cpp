// -fheader-cache: compiles a file from a precompiled form of the headers that it begins with.
#include "tool/cache/header_cache.h"

#include "tool/cache/cached_compile.h"
#include "tool/cache/demand.h"
#include "tool/cache/entry_choice.h"
#include "tool/support/pending_output.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace tenon::tool {
namespace {

bool isPlainSourceFile(const clang::FrontendOptions &frontend) {
  if (frontend.Inputs.size() != 1 || !frontend.Inputs.front().isFile())
    return false;
  const clang::InputKind kind = frontend.Inputs.front().getKind();
  return llvm::is_contained({clang::Language::C, clang::Language::CXX}, kind.getLanguage()) &&
         kind.getFormat() == clang::InputKind::Source && !kind.isPreprocessed() &&
         !kind.isHeader() && frontend.Inputs.front().getFile() != "-" &&
         llvm::sys::fs::is_regular_file(frontend.Inputs.front().getFile());
}

bool canBeTakenBack(llvm::StringRef output) {
  return output == "/dev/null" || !isStream(output);
}

/// Whether all that the compile gives can be reproduced, and taken back if need be.
bool suitsHeaderCache(clang::CompilerInstance &compiler) {
  using enum clang::frontend::ActionKind;
  const clang::FrontendOptions &frontend = compiler.getFrontendOpts();
  const clang::PreprocessorOptions &preprocessor = compiler.getPreprocessorOpts();
  const clang::DependencyOutputOptions &dependencies = compiler.getDependencyOutputOpts();
  const clang::DiagnosticOptions &messages = compiler.getDiagnosticOpts();
  return isPlainSourceFile(frontend) && canBeTakenBack(frontend.OutputFile) &&
         llvm::is_contained({EmitObj, EmitAssembly, EmitBC, EmitLLVM, ParseSyntaxOnly},
                            frontend.ProgramAction) &&
         preprocessor.ImplicitPCHInclude.empty() && preprocessor.RemappedFiles.empty() &&
         compiler.getHeaderSearchOpts().VFSOverlayFiles.empty() &&
         !compiler.getHeaderSearchOpts().Verbose && !compiler.getLangOpts().EmitAllDecls &&
         !compiler.getCodeGenOpts().KeepStaticConsts &&
         !compiler.getCodeGenOpts().KeepPersistentStorageVariables &&
         canBeTakenBack(dependencies.OutputFile) && !dependencies.ShowHeaderIncludes &&
         dependencies.HeaderIncludeOutputFile.empty() && dependencies.DOTOutputFile.empty() &&
         (dependencies.ShowIncludesDest == clang::ShowIncludesDestination::None ||
          (dependencies.ExtraDeps.empty() && !dependencies.ShowSkippedHeaderIncludes)) &&
         messages.getFormat() != clang::DiagnosticOptions::SARIF && !messages.VerifyDiagnostics &&
         messages.DiagnosticSerializationFile.empty() && messages.DiagnosticLogFile.empty() &&
         compiler.getDiagnostics().getNumWarnings() == 0 &&
         compiler.getDiagnostics().isIgnored(clang::diag::pp_macro_not_used, {}) &&
         compiler.getDiagnostics().isIgnored(clang::diag::warn_max_tokens, {});
}

/// Keeps the next compile from making the same false start.
void learnFrom(CachedOutcome outcome, ChosenEntry &chosen, const CacheStore &store,
               llvm::StringRef source) {
  if (outcome == CachedOutcome::OtherBeginning)
    Demand(store, source).noteMisfit(chosen.key);
  const bool isOwn = outcome == CachedOutcome::LaterOwnDeclaration;
  if ((isOwn || outcome == CachedOutcome::LaterDeclaration) && store.prepare()) {
    CacheEntry obstructed;
    obstructed.obstacle = isOwn ? Obstacle::OwnTemplates : Obstacle::AnyTemplates;
    obstructed.facts = std::move(chosen.entry.facts);
    store.save(chosen.key, obstructed);
  }
}

} // namespace

bool compileWithHeaderCache(clang::CompilerInstance &plain, ExecuteJob execute) {
  const std::optional<CacheStore> store = CacheStore::locate();
  if (!store || !suitsHeaderCache(plain))
    return false;
  std::optional<ChosenEntry> chosen = chooseEntry(*store, plain.getInvocation());
  if (!chosen)
    return false;
  const CachedOutcome outcome =
      compileFromEntry(plain.getInvocation(), chosen->prefix, chosen->entry, execute);
  learnFrom(outcome, *chosen, *store, plain.getFrontendOpts().Inputs.front().getFile());
  return outcome == CachedOutcome::Done;
}

} // namespace tenon::tool
