// Keeps a comparison from taking one side's header for the other's too.
#pragma once

#include "tool/abi/header_reader.h"

namespace tenon::tool {

/// Fails if the headers include a file that lies beside them, and get another copy of it.
llvm::Error checkSideReadsItsOwn(llvm::StringRef path, llvm::ArrayRef<FileRead> files);

/// Fails if both sides have read a file that lies in the tree of either. Its change, if it has one,
/// would go unseen. Two operands that are the same file share all, and are meant to.
llvm::Error checkSidesAreApart(llvm::StringRef oldPath, llvm::ArrayRef<FileRead> oldFiles,
                               llvm::StringRef newPath, llvm::ArrayRef<FileRead> newFiles);

} // namespace tenon::tool
