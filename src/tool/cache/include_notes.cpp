// The notes of cl's /showIncludes, for a compile that starts from an entry of the header cache.
#include "tool/cache/include_notes.h"

#include "clang/Lex/Preprocessor.h"

namespace tenon::tool {
namespace {

bool isHeader(const clang::SourceManager &sources, clang::FileID file) {
  return file != sources.getMainFileID() && sources.getFileEntryRefForID(file);
}

} // namespace

uint32_t headersAround(const clang::SourceManager &sources, clang::FileID header) {
  uint32_t count = 0;
  while ((header = sources.getFileID(sources.getIncludeLoc(header))).isValid())
    count += isHeader(sources, header);
  return count;
}

class IncludeNotes::Watch final : public clang::PPCallbacks {
public:
  Watch(IncludeNotes &notes, const clang::SourceManager &sources)
      : notes_(notes), sources_(sources) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind kind, clang::FileID,
                        clang::SourceLocation) override {
    if (!isHeader(sources_, file)) {
      notes_.depth_ = 0;
      return;
    }
    const uint32_t around = headersAround(sources_, file);
    notes_.depth_ = around + 1;
    if (reason == LexedFileChangeReason::EnterFile)
      notes_.add(sources_.getNonBuiltinFilenameForID(file).value_or(""),
                 {.depth = around, .isSystem = clang::SrcMgr::isSystem(kind)});
  }

private:
  IncludeNotes &notes_;
  const clang::SourceManager &sources_;
};

IncludeNotes::IncludeNotes(const clang::DependencyOutputOptions &options, const CacheEntry &entry)
    : options_(options), entry_(entry) {
  replayBefore(0);
}

void IncludeNotes::attachToPreprocessor(clang::Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<Watch>(*this, preprocessor.getSourceManager()));
}

void IncludeNotes::replayBefore(size_t include) {
  const size_t end = include < entry_.includes.size() ? entry_.includes[include].spellingsBefore
                                                      : entry_.spellings.size();
  for (; replayed_ < end; ++replayed_) {
    const Nesting nesting = entry_.nestings[replayed_];
    add(entry_.spellings[replayed_],
        {.depth = depth_ + nesting.depth, .isSystem = nesting.isSystem});
  }
}

void IncludeNotes::add(llvm::StringRef name, Nesting nesting) {
  if (!nesting.isSystem || options_.IncludeSystemHeaders)
    text_ += ("Note: including file: " + std::string(nesting.depth, ' ') + name + "\n").str();
}

void IncludeNotes::print() const {
  (options_.ShowIncludesDest == clang::ShowIncludesDestination::Stdout ? llvm::outs()
                                                                       : llvm::errs())
      << text_;
}

} // namespace tenon::tool
