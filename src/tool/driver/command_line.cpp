// Questions about a driver's command line, for the steps that add to it.
#include "tool/driver/command_line.h"

#include "clang/Options/Options.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

namespace tenon::tool {

namespace options = clang::options;
namespace types = clang::driver::types;

llvm::opt::InputArgList parseDriverFlags(llvm::ArrayRef<const char *> commandLine) {
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  return clang::getDriverOptTable().ParseArgs(commandLine.drop_front(), missingIndex, missingCount,
                                              llvm::opt::Visibility(options::ClangOption));
}

llvm::opt::InputArgList parseJobFlags(llvm::ArrayRef<const char *> job) {
  const bool isAssembler = llvm::StringRef(job.front()) == "-cc1as";
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  return clang::getDriverOptTable().ParseArgs(
      job.drop_front(), missingIndex, missingCount,
      llvm::opt::Visibility(isAssembler ? options::CC1AsOption : options::CC1Option));
}

void replaceFlag(llvm::SmallVectorImpl<const char *> &commandLine, const llvm::opt::Arg &flag,
                 llvm::ArrayRef<const char *> words) {
  auto *const start = commandLine.begin() + 1 + flag.getIndex();
  const bool hasSeparateValue =
      flag.getNumValues() == 1 && start + 1 != commandLine.end() && flag.getValue() == start[1];
  commandLine.insert(commandLine.erase(start, start + 1 + hasSeparateValue), words.begin(),
                     words.end());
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

types::ID typeByExtension(llvm::StringRef path) {
  return types::lookupTypeForExtension(llvm::sys::path::extension(path).ltrim('.'));
}

std::vector<DriverInput> inputsOf(const llvm::opt::ArgList &flags) {
  std::vector<DriverInput> inputs;
  types::ID forced = types::TY_Nothing;
  for (const llvm::opt::Arg *flag : flags.filtered(options::OPT_x, options::OPT_INPUT)) {
    if (flag->getOption().matches(options::OPT_x))
      forced = types::lookupTypeForTypeSpecifier(flag->getValue());
    else if (forced == types::TY_Nothing)
      inputs.push_back({typeByExtension(flag->getValue()), false, flag->getIndex()});
    else
      inputs.push_back({forced, true, flag->getIndex()});
  }
  return inputs;
}

bool hasLinkableInput(const llvm::opt::ArgList &flags) {
  const auto goesToLinker = [](const llvm::opt::Arg *flag) {
    const llvm::opt::Option &option = flag->getOption();
    return option.hasFlag(options::LinkerInput) || option.matches(options::OPT__DASH_DASH);
  };
  const auto isLinkable = [](const DriverInput &input) {
    return input.type == types::TY_INVALID || !types::onlyPrecompileType(input.type);
  };
  return llvm::any_of(flags, goesToLinker) || llvm::any_of(inputsOf(flags), isLinkable);
}

} // namespace tenon::tool
