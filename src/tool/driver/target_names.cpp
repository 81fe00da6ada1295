// The triples that the compiler takes, and the spelling of each that finds its libraries.
#include "tool/driver/target_names.h"

#include "abi/model/triples.h"
#include "tool/driver/command_line.h"

#include "clang/Options/Options.h"
#include "llvm/TargetParser/Triple.h"

namespace tenon::tool {
namespace {

/// LLVM takes an environment that it does not know, on Windows, for Microsoft's.
bool namesUnknownEnvironment(llvm::StringRef name, const llvm::Triple &triple) {
  const llvm::StringRef last = name.rsplit('-').second;
  return triple.isOSWindows() && !last.starts_with("msvc") && !last.starts_with("win");
}

bool isCompiledFor(llvm::StringRef name) {
  const llvm::Triple triple(llvm::Triple::normalize(name));
  const std::optional<abi::Target> known = abi::targetNamed(triple.str());
  // musl has glibc's calling conventions, but not its headers or its library.
  return known && !known->isMinGw() && !triple.isMusl() && !namesUnknownEnvironment(name, triple);
}

} // namespace

llvm::Error checkTarget(llvm::StringRef name) {
  if (isCompiledFor(name))
    return llvm::Error::success();
  return llvm::createStringError("unsupported target '" + name + "': Tenon compiles for " +
                                 abi::listOfTargets(/*withMinGw=*/false));
}

void completeTarget(llvm::SmallVectorImpl<const char *> &commandLine, llvm::StringSaver &saver) {
  using enum clang::options::ID;
  const llvm::opt::InputArgList flags = parseDriverFlags(commandLine);
  const llvm::opt::Arg *flag = flags.getLastArg(OPT_target);
  if (!flag || !isCompiledFor(flag->getValue()))
    return;
  const llvm::Triple typed(llvm::Triple::normalize(flag->getValue()));
  // A vendor's own toolchain keeps its files under the vendor's name.
  const bool isVendors = typed.getVendorName() != "unknown" &&
                         flags.hasArg(OPT__sysroot_EQ, OPT_gcc_toolchain, OPT_gcc_install_dir_EQ);
  if (!typed.isOSLinux() || isVendors)
    return;
  const bool isPc = typed.isX86() && typed.getVendor() == llvm::Triple::PC;
  const llvm::Triple whole(llvm::Triple::getArchTypeName(typed.getArch()), isPc ? "pc" : "unknown",
                           "linux", "gnu");
  if (whole.str() != typed.str())
    replaceFlag(commandLine, *flag, {savedWord(saver, "--target=" + whole.str())});
}

} // namespace tenon::tool
