// How Microsoft's tools read their words, and what that means on a system whose paths begin with a
// slash.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tenon::tool {

struct MicrosoftWords {
  llvm::SmallVector<const char *, 64> words;
  /// The index after the last word of each line. The whole command is the last line.
  llvm::SmallVector<size_t, 4> lineEnds;
};

/// The words of `variable`, those typed and those of `_variable_`, with each `@file` expanded.
llvm::Expected<MicrosoftWords> readMicrosoftWords(llvm::StringRef variable,
                                                  llvm::ArrayRef<const char *> typed,
                                                  llvm::BumpPtrAllocator &storage);

/// Whether a word such as /Users/a.c is a path, though it could be read as the flag /U.
bool isAbsolutePathNotFlag(llvm::StringRef word);

/// A path that was written for Windows. One that exists as it is stays so.
std::string withForwardSlashes(llvm::StringRef path);

/// How many words hold the path that this flag of cl's takes: 1 if it is joined, 2 if it follows,
/// and 0 if the flag takes none.
unsigned wordsOfClsPathFlag(llvm::StringRef word);

/// The directories in a variable such as INCLUDE or LIB, which semicolons separate.
std::vector<std::string> directoriesInVariable(llvm::StringRef name);

} // namespace tenon::tool
