// The compile unit of the debug information: its files, its names and what it has described.
#include "lower/debug/debug_unit.h"

#include "lower/debug/debug.h"
#include "lower/debug/entities.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

namespace tenon::lower {
namespace {

llvm::dwarf::SourceLanguage sourceLanguageOf(const Unit &unit) {
  const bool avoidsNewCodes = unit.options.DebugStrictDwarf && unit.options.DwarfVersion < 5;
  if (unit.language.CPlusPlus14 && !avoidsNewCodes)
    return llvm::dwarf::DW_LANG_C_plus_plus_14;
  if (unit.language.CPlusPlus11 && !avoidsNewCodes)
    return llvm::dwarf::DW_LANG_C_plus_plus_11;
  if (unit.language.CPlusPlus)
    return llvm::dwarf::DW_LANG_C_plus_plus;
  if (unit.language.ObjC)
    return llvm::dwarf::DW_LANG_ObjC;
  if (unit.language.C11 && !avoidsNewCodes)
    return llvm::dwarf::DW_LANG_C11;
  return unit.language.C99 ? llvm::dwarf::DW_LANG_C99 : llvm::dwarf::DW_LANG_C89;
}

llvm::DICompileUnit::DebugEmissionKind emissionKindOf(const clang::CodeGenOptions &options) {
  switch (options.getDebugInfo()) {
  case llvm::codegenoptions::LocTrackingOnly:
    return llvm::DICompileUnit::NoDebug;
  case llvm::codegenoptions::DebugDirectivesOnly:
    return llvm::DICompileUnit::DebugDirectivesOnly;
  case llvm::codegenoptions::DebugLineTablesOnly:
    return llvm::DICompileUnit::LineTablesOnly;
  default:
    return llvm::DICompileUnit::FullDebug;
  }
}

/// Debuggers match types by name, so every unit must spell them alike.
clang::PrintingPolicy debuggerSpelling(const Unit &unit) {
  clang::PrintingPolicy policy = unit.ast.getPrintingPolicy();
  policy.MSVCFormatting = unit.options.EmitCodeView;
  policy.SplitTemplateClosers = true;
  policy.SuppressInlineNamespace =
      llvm::to_underlying(clang::PrintingPolicy::SuppressInlineNamespaceMode::None);
  policy.SuppressDefaultTemplateArgs = false;
  policy.PrintAsCanonical = true;
  policy.UsePreferredNames = false;
  policy.AlwaysIncludeTypeForTemplateArgument = true;
  policy.UseEnumerators = false;
  return policy;
}

void addDebugModuleFlags(const clang::CodeGenOptions &options, llvm::Module &module) {
  if (options.DwarfVersion != 0)
    module.addModuleFlag(llvm::Module::Max, "Dwarf Version", options.DwarfVersion);
  if (options.Dwarf64)
    module.addModuleFlag(llvm::Module::Max, "DWARF64", 1);
  if (options.EmitCodeView)
    module.addModuleFlag(llvm::Module::Warning, "CodeView", 1);
  if (options.CodeViewGHash)
    module.addModuleFlag(llvm::Module::Warning, "CodeViewGHash", 1);
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

} // namespace

DebugUnit::DebugUnit(Unit &unit)
    : unit(unit), builder(unit.module.ir), policy(debuggerSpelling(unit)),
      lines_(unit.ast.getSourceManager()) {
  policy.Callbacks = this;
  const clang::CodeGenOptions &options = unit.options;
  llvm::SmallString<128> directory(options.DebugCompilationDir);
  if (directory.empty() && llvm::sys::fs::current_path(directory))
    directory = ".";
  directory_ = DebugUnit::remapPath(directory);

  const clang::SourceManager &sources = unit.ast.getSourceManager();
  const clang::FileID main = sources.getMainFileID();
  const llvm::StringRef name = sources.getBufferName(sources.getLocForStartOfFile(main));
  compileUnit = builder.createCompileUnit(
      llvm::DISourceLanguageName(sourceLanguageOf(unit)), makeFile(name, main),
      options.EmitVersionIdentMetadata ? "Tenon" : "", unit.isOptimizing(), options.DwarfDebugFlags,
      0, options.SplitDwarfFile, emissionKindOf(options), 0, options.SplitDwarfInlining,
      options.DebugInfoForProfiling,
      static_cast<llvm::DICompileUnit::DebugNameTableKind>(options.DebugNameTable),
      options.DebugRangesBaseAddress);
}

/// Of the prefixes that match, the last on the command line counts.
std::string DebugUnit::remapPath(llvm::StringRef path) const {
  llvm::SmallString<256> mapped(path);
  for (const auto &[from, to] : llvm::reverse(unit.options.DebugPrefixMap))
    if (llvm::sys::path::replace_path_prefix(mapped, from, to))
      break;
  return mapped.str().str();
}

/// `contents` is invalid for a file that only a line directive names.
llvm::DIFile *DebugUnit::makeFile(llvm::StringRef name, clang::FileID contents) {
  const clang::CodeGenOptions &options = unit.options;
  const std::optional<llvm::StringRef> text =
      contents.isValid() ? unit.ast.getSourceManager().getBufferDataOrNone(contents) : std::nullopt;
  llvm::SmallString<32> digest;
  std::optional<llvm::DIFile::ChecksumInfo<llvm::StringRef>> checksum;
  // gdb has no use for a digest, and making those of all the headers takes time.
  const bool tunesForGdb = options.getDebuggerTuning() == llvm::DebuggerKind::GDB;
  if (text && (options.EmitCodeView || (options.DwarfVersion >= 5 && !tunesForGdb))) {
    digest = llvm::MD5::hash(llvm::arrayRefFromStringRef(*text)).digest();
    checksum.emplace(llvm::DIFile::CSK_MD5, digest);
  }
  // The main file carries the directory of the compilation, even if its own name is absolute.
  const std::string path = remapPath(name);
  const bool isMain = contents == unit.ast.getSourceManager().getMainFileID();
  const bool needsDirectory = isMain || !llvm::sys::path::is_absolute(name);
  return builder.createFile(path, needsDirectory ? directory_ : "", checksum,
                            options.EmbedSource ? text : std::nullopt);
}

SourcePosition DebugUnit::positionOf(clang::SourceLocation location) {
  const clang::SourceManager &sources = unit.ast.getSourceManager();
  const clang::PresumedLoc presumed = lines_.find(
      unit.options.DebugInfoMacroExpansionLoc ? location : sources.getFileLoc(location));
  if (presumed.isInvalid())
    return {compileUnit->getFile()};
  if (latestFile_.first != presumed.getFilename()) {
    llvm::DIFile *&file = files_[presumed.getFilename()];
    if (!file)
      file = makeFile(presumed.getFilename(), presumed.getFileID());
    latestFile_ = {presumed.getFilename(), file};
  }
  return {latestFile_.second, presumed.getLine(),
          unit.options.DebugColumnInfo ? presumed.getColumn() : 0};
}

llvm::DILocation *DebugUnit::locationIn(llvm::DILocalScope *scope, unsigned line,
                                        unsigned column) const {
  return sharesLocalNodes()
             ? llvm::DILocation::get(unit.module.context, line, column, scope)
             : llvm::DILocation::getDistinct(unit.module.context, line, column, scope);
}

std::string DebugUnit::nameOf(const clang::NamedDecl *decl) const {
  std::string name;
  llvm::raw_string_ostream stream(name);
  if (decl->getDeclName())
    decl->getNameForDiagnostic(stream, policy, /*Qualified=*/false);
  return name;
}

void finishDebugInfo(Unit &unit) {
  DebugUnit *debug = debugUnitOf(unit);
  if (!debug)
    return;
  if (debug->hasTypes()) {
    describeDeclarations(*debug);
    describeUsedVariables(*debug);
    fillDebugRecords(*debug);
    fillAddressArguments(*debug);
  }
  describeForwarders(*debug);
  if (debug->describesCalls())
    describeCallees(*debug);
  debug->builder.finalize();
  addDebugModuleFlags(unit.options, unit.module.ir);
}

} // namespace tenon::lower
