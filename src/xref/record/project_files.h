// The files of a unit that are recorded: all but the system's headers.
#pragma once

#include "xref/store/records.h"

#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"

#include <deque>

namespace clang {
class Preprocessor;
class SourceManager;
} // namespace clang

namespace tenon::xref {

struct ProjectFile {
  FileRecords records;
  std::vector<llvm::StringRef> lines;
};

/// A byte of a project's file, or of none.
struct Place {
  ProjectFile *file = nullptr;
  unsigned offset = 0;

  explicit operator bool() const { return file != nullptr; }
  Position position() const;
  /// The text from here to the end of the file.
  llvm::StringRef text() const { return file->records.text.drop_front(offset); }
};

class ProjectFiles {
public:
  explicit ProjectFiles(const clang::Preprocessor &preprocessor);

  /// A macro's argument is where it is written, and the rest of an expansion where the macro is.
  Place locate(clang::SourceLocation location);
  /// With symbolic links resolved. Empty for text that is in no file, such as a -D flag's.
  std::string pathOf(clang::SourceLocation location) const;
  /// Describes a place in any file.
  Origin originAt(clang::SourceLocation location) const;

  /// In the order in which they were first located.
  std::deque<ProjectFile> &all() { return files_; }

private:
  ProjectFile *admit(clang::FileID id);
  bool isSystemHeader(clang::FileID id, clang::FileEntryRef entry) const;

  const clang::Preprocessor &preprocessor_;
  const clang::SourceManager &sources_;
  std::deque<ProjectFile> files_;
  llvm::DenseMap<clang::FileID, ProjectFile *> byInclusion_;
  llvm::DenseMap<const clang::FileEntry *, ProjectFile *> byEntry_;
};

} // namespace tenon::xref
