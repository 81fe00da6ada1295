// The target that a command line asks for, and the ones that the compiler takes.
#include "tool/command/target.h"

#include "abi/model/triples.h"

#include "clang/Options/Options.h"

namespace tenon::tool {
namespace {

/// LLVM takes an environment that it does not know, on Windows, for Microsoft's.
bool namesUnknownEnvironment(llvm::StringRef name, const llvm::Triple &triple) {
  const llvm::StringRef last = name.rsplit('-').second;
  return triple.isOSWindows() && !last.starts_with("msvc") && !last.starts_with("win");
}

/// `triple` is LLVM's reading of `name`.
bool isCompiledFor(llvm::StringRef name, const llvm::Triple &triple) {
  const std::optional<abi::Target> known = abi::targetNamed(triple.str());
  // musl has glibc's calling conventions, but not its headers or its library.
  return known && !known->isMinGw() && !triple.isMusl() && !namesUnknownEnvironment(name, triple);
}

} // namespace

RequestedTarget::RequestedTarget(const llvm::opt::ArgList &flags) {
  using enum clang::options::ID;
  const llvm::StringRef typed = flags.getLastArgValue(OPT_target);
  if (!typed.empty())
    triple_ = llvm::Triple(llvm::Triple::normalize(typed));
  const llvm::opt::Arg *width = flags.getLastArg(OPT_m16, OPT_m32, OPT_m64);
  is32Bit_ = width ? !width->getOption().matches(OPT_m64) : triple_.isArch32Bit();
  // A vendor's own toolchain keeps its files under the vendor's name.
  const bool isVendors = triple_.getVendorName() != "unknown" &&
                         flags.hasArg(OPT__sysroot_EQ, OPT_gcc_toolchain, OPT_gcc_install_dir_EQ);
  if (!triple_.isOSLinux() || isVendors || !isCompiledFor(typed, triple_))
    return;
  const bool isPc = triple_.isX86() && triple_.getVendor() == llvm::Triple::PC;
  // The name of a 32-bit processor chooses the instructions.
  const llvm::Triple whole(triple_.isArch32Bit() ? triple_.getArchName()
                                                 : llvm::Triple::getArchTypeName(triple_.getArch()),
                           isPc ? "pc" : "unknown", "linux",
                           triple_.getEnvironment() == llvm::Triple::CODE16 ? "code16" : "gnu");
  if (whole.str() != triple_.str())
    fullName_ = whole.str();
}

llvm::Error checkTarget(llvm::StringRef name) {
  if (isCompiledFor(name, llvm::Triple(llvm::Triple::normalize(name))))
    return llvm::Error::success();
  return llvm::createStringError("unsupported target '" + name + "': Tenon compiles for " +
                                 abi::listOfTargets(/*withMinGw=*/false));
}

} // namespace tenon::tool
