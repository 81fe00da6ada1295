// Which of a translation unit's files are selected, and which are the library's own.
#include "lower/describe/header_files.h"

#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace tenon::lower {

HeaderFiles::HeaderFiles(clang::Preprocessor &preprocessor, const Selection &selection)
    : selection(selection), preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()) {
}

HeaderFiles::Role HeaderFiles::roleOf(clang::SourceLocation location) {
  if (location.isInvalid())
    return Role::Foreign;
  const clang::FileID file = sources_.getFileID(sources_.getExpansionLoc(location));
  const auto [known, isNew] = roles_.try_emplace(file);
  if (isNew)
    known->second = roleOf(file);
  return known->second;
}

HeaderFiles::Role HeaderFiles::roleOf(clang::FileID file) const {
  if (file == sources_.getMainFileID())
    return Role::Selected;
  const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file);
  if (!entry)
    return Role::Foreign;
  // A build's -include may have read the main file first.
  if (selection.includesAllFiles ||
      &entry->getFileEntry() == sources_.getFileEntryForID(sources_.getMainFileID()))
    return Role::Selected;
  const bool isSystem = sources_.isInSystemHeader(sources_.getLocForStartOfFile(file));
  if (selection.paths.empty() && (!isSystem || selection.revision == described::Revision::Layouts))
    return isSystem ? Role::Foreign : Role::Own;
  const llvm::StringRef path = sources_.getFileManager().getCanonicalName(*entry);
  if (llvm::any_of(selection.paths, [&](llvm::StringRef root) { return isWithin(path, root); }))
    return llvm::is_contained(selection.excludedPaths, path) ? Role::Excluded : Role::Selected;
  return !isSystem || isBesideMainFile(path) ? Role::Own : Role::Foreign;
}

bool HeaderFiles::isBesideMainFile(llvm::StringRef path) const {
  const clang::OptionalFileEntryRef main = sources_.getFileEntryRefForID(sources_.getMainFileID());
  if (!main || !isWithin(path, sources_.getFileManager().getCanonicalName(main->getDir())))
    return false;
  const clang::HeaderSearch &search = preprocessor_.getHeaderSearchInfo();
  return std::none_of(search.system_dir_begin(), search.system_dir_end(),
                      [&](const clang::DirectoryLookup &lookup) {
                        const clang::OptionalDirectoryEntryRef directory = lookup.getDirRef();
                        return directory && *directory == main->getDir();
                      });
}

bool isWithin(llvm::StringRef path, llvm::StringRef root) {
  return path.consume_front(root.rtrim('/')) && (path.empty() || path.starts_with('/'));
}

} // namespace tenon::lower
