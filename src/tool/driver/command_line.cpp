// Questions about a driver's command line, for the steps that add to it.
#include "tool/driver/command_line.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

namespace tenon::tool {

namespace options = clang::options;

llvm::opt::InputArgList parseDriverFlags(llvm::ArrayRef<const char *> commandLine) {
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  return clang::getDriverOptTable().ParseArgs(commandLine.drop_front(), missingIndex, missingCount,
                                              llvm::opt::Visibility(options::ClangOption));
}

const char *savedWord(llvm::StringSaver &saver, const llvm::Twine &text) {
  return saver.save(text).begin(); // The saver adds a null.
}

bool targetsMicrosoft(const llvm::opt::ArgList &flags) {
  llvm::StringRef target = flags.getLastArgValue(options::OPT_target);
  return !target.empty() &&
         llvm::Triple(llvm::Triple::normalize(target)).isWindowsMSVCEnvironment();
}

bool targetsAArch64(const llvm::opt::ArgList &flags) {
  return llvm::Triple(flags.getLastArgValue(options::OPT_target)).isAArch64();
}

bool targetsWin32(const llvm::opt::ArgList &flags) {
  if (!targetsMicrosoft(flags))
    return false;
  const llvm::Triple named(llvm::Triple::normalize(flags.getLastArgValue(options::OPT_target)));
  return flags.hasFlag(options::OPT_m32, options::OPT_m64, named.isArch32Bit());
}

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

} // namespace tenon::tool
