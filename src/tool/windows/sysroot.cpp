// Points Clang's driver at Tenon's headers and libraries for Windows.
//
// The flags themselves are in the sysroot's configuration files, which Clang can read too.
#include "tool/windows/sysroot.h"

#include "tool/installation.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Triple.h"

namespace tenon::tool {
namespace {

namespace options = clang::options;

bool targetsMicrosoft(const llvm::opt::ArgList &flags) {
  llvm::StringRef target = flags.getLastArgValue(options::OPT_target);
  return !target.empty() &&
         llvm::Triple(llvm::Triple::normalize(target)).isWindowsMSVCEnvironment();
}

/// These are the ways in which Clang's driver learns of Visual C++ and the Windows SDK. INCLUDE
/// alone is too common a name to mean that.
bool namesOwnSdk(const llvm::opt::ArgList &flags) {
  auto isSet = [](llvm::StringRef name) {
    return !llvm::sys::Process::GetEnv(name).value_or("").empty();
  };
  return flags.hasArg(options::OPT__SLASH_winsysroot, options::OPT__SLASH_vctoolsdir,
                      options::OPT__SLASH_winsdkdir) ||
         isSet("VCToolsInstallDir") || isSet("VCINSTALLDIR") || (isSet("INCLUDE") && isSet("LIB"));
}

/// The driver counts a linker flag as an input, so ours would make it link after `-v` alone or
/// after precompiling a header.
bool hasLinkableInput(const llvm::opt::ArgList &flags) {
  namespace types = clang::driver::types;
  types::ID forced = types::TY_Nothing;
  for (const llvm::opt::Arg *flag : flags) {
    const llvm::opt::Option &option = flag->getOption();
    if (option.hasFlag(options::LinkerInput) || option.matches(options::OPT__DASH_DASH))
      return true;
    if (option.matches(options::OPT_x)) {
      forced = types::lookupTypeForTypeSpecifier(flag->getValue());
    } else if (option.matches(options::OPT_INPUT)) {
      llvm::StringRef extension = llvm::sys::path::extension(flag->getValue()).ltrim('.');
      types::ID type =
          forced == types::TY_Nothing ? types::lookupTypeForExtension(extension) : forced;
      if (type == types::TY_INVALID || !types::onlyPrecompileType(type))
        return true;
    }
  }
  return false;
}

llvm::SmallVector<llvm::StringRef, 3> configurationsFor(const llvm::opt::ArgList &flags) {
  llvm::SmallVector<llvm::StringRef, 3> names;
  if (hasLinkableInput(flags))
    names.push_back("libraries.cfg");
  if (flags.hasArg(options::OPT_nostdinc, options::OPT_nostdlibinc))
    return names;
  names.push_back("headers.cfg");
  if (!flags.hasArg(options::OPT_stdlibxx_isystem))
    names.push_back("c++-headers.cfg");
  return names;
}

} // namespace

llvm::SmallString<128> sysrootFile(llvm::StringRef name) {
  using llvm::sys::path::parent_path;
  llvm::SmallString<128> path = parent_path(parent_path(executablePath()));
  llvm::sys::path::append(path, "lib/tenon/windows", name);
  return path;
}

llvm::Error addWindowsSysroot(llvm::SmallVectorImpl<const char *> &commandLine,
                              llvm::StringSaver &saver) {
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  llvm::opt::InputArgList flags = clang::getDriverOptTable().ParseArgs(
      llvm::ArrayRef(commandLine).drop_front(), missingIndex, missingCount,
      llvm::opt::Visibility(options::ClangOption));
  if (!targetsMicrosoft(flags))
    return llvm::Error::success();

  llvm::SmallVector<const char *, 8> added{"--start-no-unused-arguments", "-fuse-ld=lld"};
  // Without -g the linker folds identical functions even if their addresses are taken. It then
  // folds the table entries of identical initialisers too, and all but one never run.
  if (hasLinkableInput(flags) && !flags.hasArg(options::OPT_g_Group))
    added.push_back("-Wl,/opt:safeicf");
  added.push_back("--end-no-unused-arguments");
  if (!namesOwnSdk(flags)) {
    for (llvm::StringRef name : configurationsFor(flags)) {
      llvm::SmallString<128> path = sysrootFile(name);
      if (!llvm::sys::fs::exists(path))
        return llvm::createStringError("the sysroot for Windows is missing (no " + path +
                                       "): run 'make', or name an SDK with "
                                       "-Xmicrosoft-windows-sys-root");
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the saver adds a null.
      added.push_back(saver.save("--config=" + path).data());
    }
  }
  commandLine.insert(commandLine.begin() + 1, added.begin(), added.end());
  return llvm::Error::success();
}

} // namespace tenon::tool
