// Where the library's headers use macros, and which of those export a declaration.
#include "lower/describe/macro_uses.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

#include <set>

namespace tenon::lower {
namespace {

/// For each word, the macros with a definition that has it.
using MacrosByWord = llvm::StringMap<llvm::SmallVector<llvm::StringRef, 1>>;

void indexDefinitions(clang::Lexer &lexer, MacrosByWord &macros) {
  enum class Place : uint8_t { Elsewhere, AfterHash, AfterDefine, InDefinition };
  Place place = Place::Elsewhere;
  llvm::StringRef macro;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    const llvm::StringRef word =
        token.is(clang::tok::raw_identifier) ? token.getRawIdentifier() : "";
    if (token.isAtStartOfLine()) {
      place = token.is(clang::tok::hash) ? Place::AfterHash : Place::Elsewhere;
    } else if (place == Place::AfterHash) {
      place = word == "define" ? Place::AfterDefine : Place::Elsewhere;
    } else if (place == Place::AfterDefine) {
      macro = word;
      place = Place::InDefinition;
    } else if (place == Place::InDefinition && token.is(clang::tok::string_literal)) {
      if (llvm::StringRef(token.getLiteralData(), token.getLength()) == "\"default\"")
        macros["\"default\""].push_back(macro);
    } else if (place == Place::InDefinition && !word.empty()) {
      macros[word].push_back(macro);
    }
  }
}

} // namespace

class MacroUses::Listener final : public clang::PPCallbacks {
public:
  explicit Listener(MacroUses &all) : all_(all) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile &&
        all_.files_.isOwn(all_.preprocessor_.getSourceManager().getLocForStartOfFile(file)))
      all_.ownFiles_.push_back(file);
  }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                    clang::SourceRange range, const clang::MacroArgs *) override {
    if (!all_.files_.isOwn(name.getLocation()) || range.getBegin().isMacroID() ||
        range.getEnd().isMacroID())
      return;
    const clang::SourceManager &sources = all_.preprocessor_.getSourceManager();
    const auto [file, offset] = sources.getDecomposedLoc(range.getBegin());
    const clang::MacroInfo *macro = definition.getMacroInfo();
    all_.uses_[file].push_back({name.getIdentifierInfo(), offset,
                                sources.getFileOffset(range.getEnd()),
                                !macro->isBuiltinMacro() && macro->tokens_empty()});
  }

private:
  MacroUses &all_;
};

MacroUses::MacroUses(clang::Preprocessor &preprocessor, HeaderFiles &files)
    : preprocessor_(preprocessor), files_(files) {
  if (files.selection.revision == described::Revision::Uses)
    preprocessor.addPPCallbacks(std::make_unique<Listener>(*this));
}

std::vector<std::string> MacroUses::namesOfOwnFiles() const {
  std::set<std::string> names;
  for (const clang::FileID file : ownFiles_)
    if (const auto entry = preprocessor_.getSourceManager().getFileEntryRefForID(file))
      names.emplace(llvm::sys::path::filename(entry->getName()));
  return {names.begin(), names.end()};
}

void MacroUses::findExportMacros() {
  const clang::SourceManager &sources = preprocessor_.getSourceManager();
  MacrosByWord macros;
  for (const clang::FileID file : ownFiles_)
    if (const llvm::MemoryBufferRef text = sources.getBufferOrFake(file);
        text.getBuffer().contains("define")) {
      clang::Lexer lexer(file, text, sources, preprocessor_.getLangOpts());
      indexDefinitions(lexer, macros);
    }
  llvm::SmallVector<llvm::StringRef> words{"dllexport", "dllimport", "__dllexport__",
                                           "__dllimport__"};
  llvm::StringSet<> &found = exportMacros_.emplace();
  for (const llvm::StringRef macro : macros.lookup("\"default\""))
    if ((llvm::is_contained(macros["visibility"], macro) ||
         llvm::is_contained(macros["__visibility__"], macro)) &&
        found.insert(macro).second)
      words.push_back(macro);
  while (!words.empty())
    for (const llvm::StringRef macro : macros.lookup(words.pop_back_val()))
      if (found.insert(macro).second)
        words.push_back(macro);
}

bool MacroUses::isExportMacro(llvm::StringRef name) {
  if (!exportMacros_)
    findExportMacros();
  return exportMacros_->contains(name);
}

std::vector<std::string> MacroUses::marksOf(const clang::NamedDecl *decl) {
  const clang::SourceManager &sources = preprocessor_.getSourceManager();
  const auto [file, name] = sources.getDecomposedExpansionLoc(decl->getLocation());
  auto [firstFile, first] = sources.getDecomposedExpansionLoc(decl->getBeginLoc());
  const auto found = uses_.find(file);
  if (found == uses_.end() || firstFile != file)
    return {};
  const clang::SourceLocation start = sources.getLocForStartOfFile(file);
  std::vector<std::string> marks;
  // Uses are in the order of the source, but for those among the arguments of another.
  auto end = std::ranges::partition_point(found->second,
                                          [&](const Use &use) { return use.offset <= name; });
  for (const Use &use : llvm::reverse(llvm::make_range(found->second.begin(), end))) {
    // A macro that stands for nothing is no part of the declaration that it comes before.
    if (use.offset < first) {
      const std::optional<clang::Token> next = clang::Lexer::findNextToken(
          start.getLocWithOffset(use.lastOffset), sources, preprocessor_.getLangOpts());
      if (!next || sources.getFileOffset(next->getLocation()) < first)
        break;
      first = use.offset;
    }
    if (use.isEmpty || isExportMacro(use.macro->getName()))
      marks.insert(marks.begin(), use.macro->getName().str());
  }
  return marks;
}

} // namespace tenon::lower
