// The notes of cl's /showIncludes, for a compile that starts from an entry of the header cache.
#pragma once

#include "tool/cache/cache_entry.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/Utils.h"

namespace tenon::tool {

/// How many headers lie between the source file and this one.
uint32_t headersAround(const clang::SourceManager &sources, clang::FileID header);

/// Words them as a plain compile does, and holds them until that is known not to be needed.
class IncludeNotes final : public clang::DependencyCollector {
public:
  IncludeNotes(const clang::DependencyOutputOptions &options, const CacheEntry &entry);

  void attachToPreprocessor(clang::Preprocessor &preprocessor) override;
  void attachToASTReader(clang::ASTReader &) override {}

  /// Those from before this include of a shared prefix. If there is no such include, all.
  void replayBefore(size_t include);

  void print() const;

private:
  class Watch;

  void add(llvm::StringRef name, Nesting nesting);

  const clang::DependencyOutputOptions &options_;
  const CacheEntry &entry_;
  size_t replayed_ = 0;
  /// How many headers are open.
  uint32_t depth_ = 0;
  std::string text_;
};

} // namespace tenon::tool
