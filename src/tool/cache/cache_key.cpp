// The names under which the prefixes of one compile are cached.
#include "tool/cache/cache_key.h"

#include "tool/support/installation.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

constexpr llvm::StringRef standInName = "<leading directives>";

void hashWord(llvm::BLAKE3 &hash, const llvm::Twine &word) {
  hash.update((word + llvm::Twine('\0')).str());
}

} // namespace

std::string standInPath(const clang::CompilerInvocation &invocation, const Prefix &prefix) {
  // Under Microsoft's rules, a header's own includes search the directories of its includers.
  if (prefix.firstLook == FirstLook::Nowhere && !invocation.getLangOpts().MSVCCompat)
    return ("/" + standInName).str();
  const llvm::StringRef source = invocation.getFrontendOpts().Inputs.front().getFile();
  return (source.drop_back(llvm::sys::path::filename(source).size()) + standInName).str();
}

CacheKeys::CacheKeys(const clang::CompilerInvocation &invocation) : invocation_(invocation) {
  clang::CompilerInvocation flags(invocation);
  clang::FrontendOptions &frontend = flags.getFrontendOpts();
  clang::CodeGenOptions &code = flags.getCodeGenOpts();
  frontend.Inputs = {clang::FrontendInputFile(standInName, frontend.Inputs.front().getKind())};
  frontend.ProgramAction = clang::frontend::GeneratePCH;
  for (std::string *name :
       {&frontend.OutputFile, &frontend.TimeTracePath, &code.MainFileName, &code.CoverageDataFile,
        &code.CoverageNotesFile, &code.ObjectFilenameForDebug, &code.SplitDwarfFile,
        &code.SplitDwarfOutput, &code.DwarfDebugFlags, &code.RecordCommandLine, &code.OptRecordFile,
        &code.StackUsageOutput})
    name->clear();
  flags.getDependencyOutputOpts() = {};
  flags.getDiagnosticOpts().ShowColors = false;
  flags.getDiagnosticOpts().MessageLength = 0;

  const auto add = [&](const llvm::Twine &word) { hashWord(common_, word); };
  flags.generateCC1CommandLine(add);
  llvm::SmallString<256> directory;
  llvm::sys::fs::file_status program;
  (void)llvm::sys::fs::current_path(directory);
  (void)llvm::sys::fs::status(executablePath(), program);
  add(directory);
  add(executablePath());
  add(llvm::Twine(program.getUniqueID().getFile()) + " " + llvm::Twine(program.getSize()));
  add(llvm::Twine(program.getLastModificationTime().time_since_epoch().count()));
}

std::string CacheKeys::keyOf(const Prefix &prefix) const {
  llvm::BLAKE3 hash = common_;
  hashWord(hash, standInPath(invocation_, prefix));
  hashWord(hash, prefix.identity());
  return llvm::toHex(hash.final<16>(), /*LowerCase=*/true);
}

} // namespace tenon::tool
