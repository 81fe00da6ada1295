// A main file that includes each header of a directory, unless an earlier one has.
#include "tool/abi/umbrella.h"

#include "clang/Lex/Preprocessor.h"

namespace tenon::tool {
namespace {

constexpr unsigned linesPerHeader = 3;

/// A header need not have a guard of its own.
std::string guardOf(size_t header) {
  return "__tenon_has_read_" + std::to_string(header);
}

class GuardDefiner final : public clang::PPCallbacks {
public:
  explicit GuardDefiner(clang::Preprocessor &preprocessor) : preprocessor_(preprocessor) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    const auto found = headers.find(preprocessor_.getSourceManager().getFileEntryForID(file));
    if (reason != LexedFileChangeReason::EnterFile || found == headers.end())
      return;
    const clang::SourceLocation place = preprocessor_.getSourceManager().getLocForStartOfFile(file);
    for (const size_t header : std::exchange(found->second, {}))
      preprocessor_.appendDefMacroDirective(preprocessor_.getIdentifierInfo(guardOf(header)),
                                            preprocessor_.AllocateMacroInfo(place));
  }

  /// Links may give one file several names.
  llvm::DenseMap<const clang::FileEntry *, llvm::SmallVector<size_t, 1>> headers;

private:
  clang::Preprocessor &preprocessor_;
};

} // namespace

std::string Umbrella::text() const {
  std::string text;
  for (const auto [index, header] : llvm::enumerate(set_.headers))
    text += "#ifndef " + guardOf(index) + "\n" +
            (isLeftOut_[index] ? "" : "#include \"" + header.path + "\"") + "\n#endif\n";
  return text;
}

void Umbrella::watch(clang::Preprocessor &preprocessor) const {
  auto definer = std::make_unique<GuardDefiner>(preprocessor);
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  const llvm::StringRef directory =
      sources.getFileEntryRefForID(sources.getMainFileID())->getDir().getName();
  for (const auto [index, header] : llvm::enumerate(set_.headers))
    if (const clang::OptionalFileEntryRef file =
            preprocessor.getFileManager().getOptionalFileRef((directory + "/" + header.path).str()))
      definer->headers[&file->getFileEntry()].push_back(index);
  preprocessor.addPPCallbacks(std::move(definer));
}

std::optional<size_t> Umbrella::optionalHeaderAt(const clang::SourceManager &sources,
                                                 clang::SourceLocation location) const {
  location = sources.getExpansionLoc(location);
  while (location.isValid() && !sources.isWrittenInMainFile(location))
    location = sources.getIncludeLoc(sources.getFileID(location));
  if (location.isInvalid())
    return std::nullopt;
  const size_t header = (sources.getSpellingLineNumber(location) - 1) / linesPerHeader;
  if (header >= set_.headers.size() || !set_.headers[header].isIncluded || isLeftOut_[header])
    return std::nullopt;
  return header;
}

std::vector<std::string> Umbrella::leftOut() const {
  std::vector<std::string> paths;
  for (const auto [header, isLeftOut] : llvm::zip(set_.headers, isLeftOut_))
    if (isLeftOut)
      paths.push_back(header.path);
  return paths;
}

} // namespace tenon::tool
