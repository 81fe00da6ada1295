// Parses files outside their build, several at a time.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

#include <memory>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
} // namespace clang

namespace tenon::tool {

/// A compiler that writes none of the build's files, frees its memory, and prints only errors, to
/// `messages`.
std::unique_ptr<clang::CompilerInstance>
createSecondParser(std::shared_ptr<clang::CompilerInvocation> invocation,
                   const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &files,
                   llvm::raw_ostream &messages);

/// Calls `parse` with the number of each of `files`, on `jobs` threads. Standard error shows the
/// progress, and what each call writes to `messages`. Returns how many calls returned false.
size_t parseEach(llvm::ArrayRef<std::string> files, unsigned jobs,
                 llvm::function_ref<bool(size_t index, llvm::raw_ostream &messages)> parse);

} // namespace tenon::tool
