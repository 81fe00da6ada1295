// Proves that a compile which starts from a shared prefix is the plain compile.
#include "tool/cache/catch_up.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::tool {
namespace {

class CatchUpWatch final : public clang::PPCallbacks {
public:
  CatchUpWatch(clang::Preprocessor &preprocessor, const CacheEntry &entry, CatchUp &progress,
               std::function<void()> onMeeting)
      : preprocessor_(preprocessor), entry_(entry), progress_(progress),
        onMeeting_(std::move(onMeeting)) {
    for (const auto [index, include] : llvm::enumerate(entry.includes)) {
      const bool isLast = &include == &entry.includes.back();
      const size_t end = isLast ? entry.spellings.size() : (&include)[1].spellingsBefore;
      for (size_t each = include.spellingsBefore; each < end; ++each) {
        llvm::sys::fs::UniqueID identity;
        require(!llvm::sys::fs::getUniqueID(entry.spellings[each], identity));
        lastEnteredBy_[identity] = index + 1;
      }
    }
    awaitNext();
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token &keyword, llvm::StringRef,
                          bool, clang::CharSourceRange name, clang::OptionalFileEntryRef file,
                          llvm::StringRef searchPath, llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind kind) override {
    if (!isOnTheWay())
      return;
    require(file && keyword.getIdentifierInfo()->isStr("include") &&
            preprocessor_.getTokenCount() == 0);
    if (!isOnTheWay())
      return;
    const CachedInclude &next = entry_.includes[progress_.met];
    if (*file == awaited_)
      return require(file->getName() == next.file &&
                     mannerOfInclude(preprocessor_, hash, searchPath, name, kind) == next.manner);
    require(lastEnteredBy_.lookup(file->getUniqueID()) <= progress_.met);
    // Clang tests a guard that it knows without reading the file.
    if (const clang::IdentifierInfo *guard =
            infoOf(*file).getControllingMacro(preprocessor_.getExternalSource()))
      test(guard->getName());
  }

  void FileSkipped(const clang::FileEntryRef &file, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind) override {
    if (!isOnTheWay() || file != awaited_)
      return;
    infoOf(file).isPragmaOnce = wasOnce_;
    ++progress_.met;
    onMeeting_();
    awaitNext();
  }

  void PragmaDirective(clang::SourceLocation location, clang::PragmaIntroducerKind) override {
    if (!isOnTheWay())
      return;
    const llvm::StringRef text = preprocessor_.getSourceManager().getCharacterData(location);
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(text.take_front(text.find_first_of("/\n")), words, "# \t\r");
    require(isHarmlessPragma(words));
  }

  void MacroDefined(const clang::Token &name, const clang::MacroDirective *) override {
    change(name);
  }
  void MacroUndefined(const clang::Token &name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override {
    change(name);
  }

  /// An identifier in a condition that is no macro has no callback, so its source is searched.
  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                    clang::SourceRange, const clang::MacroArgs *) override {
    if (!isOnTheWay())
      return;
    test(name);
    const clang::MacroInfo &macro = *definition.getMacroInfo();
    require(!macro.isBuiltinMacro() ||
            llvm::is_contained({"__has_include", "__has_feature", "__has_extension"},
                               name.getIdentifierInfo()->getName()));
    for (const clang::Token &token : macro.tokens()) {
      require(token.isNot(clang::tok::hashhash));
      test(token);
    }
  }

  void If(clang::SourceLocation keyword, clang::SourceRange, ConditionValueKind) override {
    testLine(keyword);
  }
  void Elif(clang::SourceLocation keyword, clang::SourceRange, ConditionValueKind,
            clang::SourceLocation) override {
    testLine(keyword);
  }
  void Ifdef(clang::SourceLocation, const clang::Token &name,
             const clang::MacroDefinition &) override {
    test(name);
  }
  void Ifndef(clang::SourceLocation, const clang::Token &name,
              const clang::MacroDefinition &) override {
    test(name);
  }
  void Elifdef(clang::SourceLocation, const clang::Token &name,
               const clang::MacroDefinition &) override {
    test(name);
  }
  void Elifndef(clang::SourceLocation, const clang::Token &name,
                const clang::MacroDefinition &) override {
    test(name);
  }
  /// Clang calls these also for a condition that it has evaluated and found false.
  void Elifdef(clang::SourceLocation keyword, clang::SourceRange, clang::SourceLocation) override {
    testLine(keyword);
  }
  void Elifndef(clang::SourceLocation keyword, clang::SourceRange, clang::SourceLocation) override {
    testLine(keyword);
  }

private:
  bool isOnTheWay() const {
    return !progress_.hasStrayed && progress_.met < entry_.includes.size();
  }
  void require(bool holds) { progress_.hasStrayed |= !holds; }

  clang::HeaderFileInfo &infoOf(clang::FileEntryRef file) {
    return preprocessor_.getHeaderSearchInfo().getFileInfo(file);
  }

  /// Not every header has a guard, so for a while the next one passes for `#pragma once`.
  void awaitNext() {
    if (!isOnTheWay())
      return;
    awaited_ =
        preprocessor_.getFileManager().getOptionalFileRef(entry_.includes[progress_.met].file);
    require(awaited_.has_value());
    if (!awaited_)
      return;
    clang::HeaderFileInfo &info = infoOf(*awaited_);
    wasOnce_ = info.isPragmaOnce;
    info.isPragmaOnce = true;
  }

  void change(const clang::Token &name) {
    if (isOnTheWay())
      require(!entry_.names.mentions(name.getIdentifierInfo()->getName()));
  }

  void test(llvm::StringRef name) { require(!entry_.names.changesAfter(name, progress_.met)); }

  void test(const clang::Token &token) {
    if (isOnTheWay() && token.getIdentifierInfo())
      test(token.getIdentifierInfo()->getName());
  }

  void testLine(clang::SourceLocation keyword) {
    if (!isOnTheWay())
      return;
    const clang::SourceManager &sources = preprocessor_.getSourceManager();
    const auto [file, offset] = sources.getDecomposedLoc(keyword);
    const llvm::StringRef text = sources.getBufferData(file);
    clang::Lexer lexer(sources.getLocForStartOfFile(file), preprocessor_.getLangOpts(),
                       text.begin(), text.begin() + offset, text.end());
    lexer.setParsingPreprocessorDirective(true);
    clang::Token token;
    do {
      lexer.LexFromRawLexer(token);
      if (token.is(clang::tok::raw_identifier))
        test(preprocessor_.LookUpIdentifierInfo(token)->getName());
    } while (!token.isOneOf(clang::tok::eod, clang::tok::eof));
  }

  clang::Preprocessor &preprocessor_;
  const CacheEntry &entry_;
  CatchUp &progress_;
  std::function<void()> onMeeting_;
  /// How many includes had begun when each file was last entered.
  llvm::DenseMap<llvm::sys::fs::UniqueID, size_t> lastEnteredBy_;
  clang::OptionalFileEntryRef awaited_;
  bool wasOnce_ = false;
};

} // namespace

bool isHarmlessPragma(llvm::ArrayRef<llvm::StringRef> words) {
  return words.equals({"pragma", "once"}) || words.equals({"pragma", "GCC", "system_header"});
}

std::string mannerOfInclude(const clang::Preprocessor &preprocessor, clang::SourceLocation hash,
                            llvm::StringRef searchPath, clang::CharSourceRange name,
                            clang::SrcMgr::CharacteristicKind kind) {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  if (preprocessor.getLangOpts().MSVCCompat && !sources.isWrittenInMainFile(hash))
    return "with more directories to search";
  const clang::OptionalFileEntryRef includer =
      sources.getFileEntryRefForID(sources.getFileID(hash));
  const bool isBeside = includer && *sources.getCharacterData(name.getBegin()) == '"' &&
                        includer->getDir().getName() == searchPath;
  return llvm::itostr(kind) + " " + (isBeside ? "" : searchPath.str());
}

void followCatchUp(clang::Preprocessor &preprocessor, const CacheEntry &entry, CatchUp &progress,
                   std::function<void()> onMeeting) {
  preprocessor.addPPCallbacks(
      std::make_unique<CatchUpWatch>(preprocessor, entry, progress, std::move(onMeeting)));
}

} // namespace tenon::tool
