// The files of a unit that are recorded: all but the system's headers.
#include "xref/record/project_files.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FileSystem.h"

namespace tenon::xref {
namespace {

/// Clang keeps whole seconds. Zero, if the file has changed since Clang read it, matches no time.
int64_t exactModificationTime(clang::FileEntryRef entry, llvm::StringRef path) {
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(path, status) || int64_t(status.getSize()) != entry.getSize() ||
      llvm::sys::toTimeT(status.getLastModificationTime()) != entry.getModificationTime())
    return 0;
  return status.getLastModificationTime().time_since_epoch().count();
}

} // namespace

Position Place::position() const {
  const char *byte = text().begin();
  const auto after = std::ranges::upper_bound(file->lines, byte, {}, &llvm::StringRef::data);
  if (after == file->lines.begin())
    return {1, 1};
  return {unsigned(after - file->lines.begin()), unsigned(byte - after[-1].begin() + 1)};
}

ProjectFiles::ProjectFiles(const clang::Preprocessor &preprocessor)
    : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()) {}

Place ProjectFiles::locate(clang::SourceLocation location) {
  if (location.isInvalid())
    return {};
  const auto [id, offset] = sources_.getDecomposedLoc(sources_.getFileLoc(location));
  const auto [known, isNew] = byInclusion_.try_emplace(id);
  if (isNew)
    known->second = admit(id);
  return {known->second, offset};
}

ProjectFile *ProjectFiles::admit(clang::FileID id) {
  const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(id);
  if (!entry)
    return nullptr;
  ProjectFile *&file = byEntry_[&entry->getFileEntry()];
  if (file)
    return file;
  if (isSystemHeader(id, *entry))
    return nullptr;
  const std::string path = pathOf(sources_.getLocForStartOfFile(id));
  const std::optional<llvm::StringRef> text = sources_.getBufferDataOrNone(id);
  if (!text)
    return nullptr;
  file = &files_.emplace_back(
      ProjectFile{{path, *text, exactModificationTime(*entry, path), {}, {}}, splitLines(*text)});
  return file;
}

/// To Clang, all that a system header includes is one too, and the header that CMake precompiles
/// calls itself one. So the file must also have been found in a system directory.
bool ProjectFiles::isSystemHeader(clang::FileID id, clang::FileEntryRef entry) const {
  if (!sources_.isInSystemHeader(sources_.getLocForStartOfFile(id)))
    return false;
  return llvm::any_of(preprocessor_.getHeaderSearchInfo().search_dir_range(),
                      [&](const clang::DirectoryLookup &lookup) {
                        llvm::StringRef rest = entry.getName();
                        return lookup.isSystemHeaderDirectory() &&
                               rest.consume_front(lookup.getName().rtrim('/')) &&
                               rest.starts_with("/");
                      });
}

std::string ProjectFiles::pathOf(clang::SourceLocation location) const {
  const clang::OptionalFileEntryRef entry =
      sources_.getFileEntryRefForID(sources_.getFileID(sources_.getFileLoc(location)));
  return entry ? sources_.getFileManager().getCanonicalName(*entry).str() : "";
}

Origin ProjectFiles::originAt(clang::SourceLocation location) const {
  Origin origin;
  origin.path = pathOf(location);
  if (origin.path.empty())
    return origin;
  const auto [id, offset] = sources_.getDecomposedLoc(sources_.getFileLoc(location));
  origin.position = {sources_.getLineNumber(id, offset), sources_.getColumnNumber(id, offset)};
  const llvm::StringRef line =
      sources_.getBufferData(id).substr(offset + 1 - origin.position.column, longestShownLine);
  origin.text = line.take_front(line.find_first_of("\r\n"));
  return origin;
}

} // namespace tenon::xref
