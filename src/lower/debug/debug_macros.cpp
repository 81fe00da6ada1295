// Describes macros, for -fdebug-macro.
#include "lower/debug/debug.h"
#include "lower/debug/debug_unit.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace tenon::lower {
namespace {

struct MacroEvent {
  const clang::IdentifierInfo *name;
  const clang::MacroDirective *directive;
};

/// The preprocessor keeps each name's history, also that which a precompiled header holds.
std::vector<MacroEvent> macroEventsOf(clang::Preprocessor &preprocessor) {
  const auto names = llvm::to_vector(llvm::make_first_range(preprocessor.macros()));
  std::vector<MacroEvent> events;
  for (const clang::IdentifierInfo *name : names)
    for (const clang::MacroDirective *each = preprocessor.getLocalMacroDirectiveHistory(name); each;
         each = each->getPrevious())
      if (each->getLocation().isValid() && !llvm::isa<clang::VisibilityMacroDirective>(each))
        events.push_back({name, each});
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  llvm::sort(events, [&](const MacroEvent &left, const MacroEvent &right) {
    // One `pop_macro` removes a definition and then restores another.
    if (left.directive->getLocation() == right.directive->getLocation())
      return left.directive->getKind() > right.directive->getKind();
    return sources.isBeforeInTranslationUnit(left.directive->getLocation(),
                                             right.directive->getLocation());
  });
  return events;
}

std::string macroHeadOf(const clang::IdentifierInfo *name, const clang::MacroInfo &macro) {
  if (!macro.isFunctionLike())
    return name->getName().str();
  llvm::SmallVector<std::string> parameters;
  for (const clang::IdentifierInfo *parameter : macro.params())
    parameters.push_back(parameter->getName().str());
  if (macro.isVariadic())
    parameters.back() = (macro.isGNUVarargs() ? parameters.back() : "") + "...";
  return (name->getName() + "(" + llvm::join(parameters, ",") + ")").str();
}

std::string macroTextOf(const clang::Preprocessor &preprocessor, const clang::MacroInfo &macro) {
  std::string text;
  for (const clang::Token &token : macro.tokens())
    text += (token.hasLeadingSpace() && !text.empty() ? " " : "") + preprocessor.getSpelling(token);
  return text;
}

/// Each inclusion of a file holds its directives and the inclusions that it makes.
class MacroFiles {
public:
  MacroFiles(DebugUnit &debug, const clang::Preprocessor &preprocessor)
      : debug_(debug), sources_(debug.unit.ast.getSourceManager()),
        skipsBeginning_(preprocessor.getPreprocessorOpts().PrecompiledPreambleBytes.first != 0) {}

  llvm::DIMacroFile *of(clang::FileID file) {
    // The header cache has compiled the main file's first lines as a file of their own.
    if (skipsBeginning_ && sources_.isLoadedFileID(file) &&
        !sources_.isLoadedSourceLocation(sources_.getIncludeLoc(file)))
      file = sources_.getMainFileID();
    if (llvm::DIMacroFile *known = files_.lookup(file))
      return known;
    const clang::SourceLocation inclusion = sources_.getIncludeLoc(file);
    // What the command line includes counts as included before the main file's first line.
    const bool isWritten = inclusion.isValid() && isInFile(inclusion);
    llvm::DIMacroFile *parent =
        file == sources_.getMainFileID()
            ? nullptr
            : of(isWritten ? sources_.getFileID(inclusion) : sources_.getMainFileID());
    return files_[file] = debug_.builder.createTempMacroFile(
               parent, isWritten ? debug_.positionOf(inclusion).line : 0,
               debug_.positionOf(sources_.getLocForStartOfFile(file)).file);
  }

  /// False for the text that holds the predefined macros and those of the command line.
  bool isInFile(clang::SourceLocation location) const {
    const clang::FileID file = sources_.getFileID(location);
    return file == sources_.getMainFileID() || sources_.getFileEntryRefForID(file);
  }

private:
  DebugUnit &debug_;
  const clang::SourceManager &sources_;
  bool skipsBeginning_;
  llvm::DenseMap<clang::FileID, llvm::DIMacroFile *> files_;
};

} // namespace

void describeMacros(Unit &unit, clang::Preprocessor &preprocessor) {
  DebugUnit *debug = unit.options.MacroDebugInfo ? debugUnitOf(unit) : nullptr;
  if (!debug || debug->isCodeView())
    return;
  const clang::SourceManager &sources = unit.ast.getSourceManager();
  MacroFiles files(*debug, preprocessor);
  for (const auto [name, directive] : macroEventsOf(preprocessor)) {
    const clang::SourceLocation location = sources.getExpansionLoc(directive->getLocation());
    const bool isWritten = files.isInFile(location);
    llvm::DIMacroFile *file =
        files.of(isWritten ? sources.getFileID(location) : sources.getMainFileID());
    const unsigned line = isWritten ? debug->positionOf(location).line : 0;
    if (const auto *definition = llvm::dyn_cast<clang::DefMacroDirective>(directive))
      debug->builder.createMacro(file, line, llvm::dwarf::DW_MACINFO_define,
                                 macroHeadOf(name, *definition->getInfo()),
                                 macroTextOf(preprocessor, *definition->getInfo()));
    else
      debug->builder.createMacro(file, line, llvm::dwarf::DW_MACINFO_undef, name->getName());
  }
}

} // namespace tenon::lower
