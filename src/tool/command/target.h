// The target that a command line asks for, and the ones that the compiler takes.
#pragma once

#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

#include <optional>

namespace tenon::tool {

/// As `--target` and `-m32` give it. Without them it is this machine, and every answer is no.
class RequestedTarget {
public:
  RequestedTarget() = default;
  explicit RequestedTarget(const llvm::opt::ArgList &flags);

  bool isWindows() const { return triple_.isOSWindows(); }
  bool isMicrosoft() const { return triple_.isWindowsMSVCEnvironment(); }
  /// 32-bit Windows, by its triple or by `-m32`.
  bool isWin32() const { return isMicrosoft() && is32Bit_; }
  /// 32-bit Linux, by its triple or by `-m32` or `-m16`.
  bool isX86Linux() const { return is32Bit_ && !isWindows() && !isAArch64(); }
  bool isAArch64() const { return triple_.isAArch64(); }

  /// Clang's driver looks for Debian's headers and libraries under the triple as it is typed, and
  /// takes the host's where it finds none. This is the name to give it instead, if there is one.
  const std::optional<std::string> &fullName() const { return fullName_; }

private:
  llvm::Triple triple_;
  bool is32Bit_ = false;
  std::optional<std::string> fullName_;
};

/// Refuses a target that Tenon cannot compile and link for.
llvm::Error checkTarget(llvm::StringRef name);

} // namespace tenon::tool
