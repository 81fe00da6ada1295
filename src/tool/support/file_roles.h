// Keeps a command from writing over a file that it reads.
//
// Files are compared by identity, so links and other spellings of a path are seen through. Only
// regular files count: a terminal or /dev/null may well be both.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace tenon::tool {

/// Says that the process will write `path`. It fails if that is one of the inputs so far.
llvm::Error claimOutput(const llvm::Twine &path);

/// Says that the process reads `path`, where "-" is standard input. If that was claimed as an
/// output, the process ends with an error, and no output takes its name.
void noteInput(const llvm::Twine &path);

bool isNotedInput(const llvm::Twine &path);

/// `files` as a compile reads them: each that is found is noted as an input, and Clang's headers
/// have their errata corrected.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> notingInputs(
    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files = llvm::vfs::getRealFileSystem());

} // namespace tenon::tool
