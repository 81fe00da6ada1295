// Which files the heads of others include. It is found without the preprocessor, in a hundredth of
// the time of a compile, and may be wrong: it only guides the choice of an entry.
#pragma once

#include "tool/cache/file_head.h"
#include "tool/cache/prefix.h"

#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/HeaderSearch.h"

namespace clang {
class CompilerInvocation;
}

namespace tenon::tool {

struct IncludedFile;

struct IncludeEdge {
  /// Null if it is not found.
  IncludedFile *file = nullptr;
  Certainty certainty = Certainty::Conditional;
  /// A directive by which the source file would find it in the same way. Empty if there is none.
  std::string directive;
  FirstLook firstLook = FirstLook::Nowhere;
};

struct IncludedFile {
  clang::FileEntryRef entry;
  bool isSystem = false;
  /// These are known once the file has been read.
  bool wasRead = false;
  bool isGuarded = false;
  std::vector<IncludeEdge> includes = {};
};

/// The start of a regular file, long enough for any usual head. Empty if it cannot be read.
std::string readStartOf(llvm::StringRef path);

/// Serves the source file of `invocation`, and the others in its directory.
class IncludeGraph {
public:
  explicit IncludeGraph(const clang::CompilerInvocation &invocation);

  /// Null if there is no such file. `text` is its start.
  IncludedFile *addSource(llvm::StringRef path, llvm::StringRef text);
  /// Reads the file unless that was done.
  const IncludedFile &read(IncludedFile &file);
  /// By one of the files that have been read.
  bool isIncluded(const IncludedFile &file) const { return included_.contains(file.entry); }
  const clang::LangOptions &language() const { return language_; }

private:
  void takeHead(IncludedFile &file, llvm::StringRef text);
  IncludeEdge follow(const IncludedFile &includer, const HeadInclude &include);
  IncludedFile &fileFor(clang::FileEntryRef entry, clang::SrcMgr::CharacteristicKind kind);

  const clang::LangOptions &language_;
  clang::DiagnosticOptions diagnosticOptions_;
  clang::DiagnosticsEngine diagnostics_;
  clang::FileManager files_;
  clang::SourceManager sources_;
  clang::HeaderSearch search_;
  /// As the names of the files in it begin.
  std::string sourceDirectory_;
  llvm::StringMap<IncludedFile> known_;
  llvm::DenseSet<clang::FileEntryRef> included_;
};

} // namespace tenon::tool
