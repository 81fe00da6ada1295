// Keeps a comparison from taking one side's header for the other's too.
#pragma once

#include "tool/abi/header_reader.h"

namespace tenon::tool {

/// Fails if both sides have read a file that lies in the tree of either. Its change, if it has one,
/// would go unseen. Two operands that are the same file share all, and are meant to.
llvm::Error checkSidesAreApart(llvm::StringRef oldPath, llvm::ArrayRef<FileRead> oldFiles,
                               llvm::StringRef newPath, llvm::ArrayRef<FileRead> newFiles);

} // namespace tenon::tool
