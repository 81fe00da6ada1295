// Runs an AArch64 Linux program under qemu-user.
#include "tool/run/qemu.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Program.h"

#include <cstdlib>
#include <vector>

namespace tenon::tool {

llvm::Expected<Ending> runUnderQemu(llvm::ArrayRef<std::string> command) {
  const llvm::ErrorOr<std::string> emulator = llvm::sys::findProgramByName("qemu-aarch64");
  if (!emulator)
    return llvm::createStringError("an AArch64 program needs qemu-aarch64, which is not on the "
                                   "PATH: install the package qemu-user");
  // The loader and the libraries are those of Debian's cross packages.
  setenv("QEMU_LD_PREFIX", "/usr/aarch64-linux-gnu", /*replace=*/0);
  std::vector<std::string> words{*emulator, "--"};
  llvm::append_range(words, command);
  return runChild(words, Attachment::Foreground);
}

} // namespace tenon::tool
