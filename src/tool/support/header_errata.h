// Corrects, as they are read, the intrinsics that Clang's own headers define wrongly.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace tenon::tool {

/// `files`, with those corrections.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withHeaderErrata(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files);

} // namespace tenon::tool
