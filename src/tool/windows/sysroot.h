// Points Clang's driver and the linker at Tenon's headers and libraries for Windows.
#pragma once

#include "tool/command/driver_line.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

namespace tenon::tool {

/// Adds what a Microsoft target needs. Does nothing for another target, and only picks the linker
/// if the command line or the environment names a Microsoft SDK.
llvm::Error addWindowsSysroot(const CommandLine &line, DriverLine &driver);

/// Whether the flags or the environment name a Microsoft SDK, which replaces the sysroot.
bool namesOwnSdk(const llvm::opt::ArgList &flags);

/// The same for the environment alone.
bool environmentNamesSdk();

/// What a linker that no driver starts must be given, before and after the user's words.
struct SysrootLinkerFlags {
  std::vector<std::string> first;
  std::vector<std::string> last;
};

llvm::Expected<SysrootLinkerFlags> sysrootLinkerFlags(bool is32Bit);

/// After a compile has failed, tells of each directory of the sysroot's headers that is not there.
void explainMissingHeaders(const CommandLine &line);

/// The path of a file in the sysroot for x86-64, whose headers serve 32-bit x86 as well.
llvm::SmallString<128> sysrootFile(llvm::StringRef name);

} // namespace tenon::tool
