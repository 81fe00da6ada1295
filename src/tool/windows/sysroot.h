// Points Clang's driver at Tenon's headers and libraries for Windows.
#pragma once

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {

/// Adds what a Microsoft target needs to a driver's command line, whose first word
/// is the program. Does nothing for another target, and only picks the linker if the command line
/// or the environment names a Microsoft SDK.
llvm::Error addWindowsSysroot(llvm::SmallVectorImpl<const char *> &commandLine,
                              llvm::StringSaver &saver);

/// Whether the flags or the environment name a Microsoft SDK, which replaces the sysroot.
bool namesOwnSdk(const llvm::opt::ArgList &flags);

/// The path of a file in the sysroot for x86-64, whose headers serve 32-bit x86 as well.
llvm::SmallString<128> sysrootFile(llvm::StringRef name);

} // namespace tenon::tool
