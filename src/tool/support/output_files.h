// Output files that appear whole or not at all.
#pragma once

#include "llvm/Support/VirtualOutputBackend.h"

namespace tenon::tool {

/// LLVM's own leaves its temporary file behind on a full disk. This one also makes no file until
/// there is something to write, so that even SIGKILL seldom leaves one.
llvm::IntrusiveRefCntPtr<llvm::vfs::OutputBackend> makeOutputBackend();

/// Writes one file in that way, unless it is an input. The path "-" means standard output.
llvm::Error writeWholeFile(llvm::StringRef path,
                           llvm::function_ref<void(llvm::raw_ostream &)> write);
llvm::Error writeWholeFile(llvm::StringRef path, llvm::StringRef contents);
/// If `write` fails, the old file stays.
llvm::Error tryToWriteWholeFile(llvm::StringRef path,
                                llvm::function_ref<llvm::Error(llvm::raw_ostream &)> write);

} // namespace tenon::tool
