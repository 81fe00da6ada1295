// A recorded command with cl's flags, as the flags of GNU's that parse its file alike.
#include "tool/parse/cl_commands.h"

#include "tool/command/parser.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

/// For the flags that are not merely other names for GNU's. Empty if it has no bearing on a parse.
std::string gnuFlagFor(const llvm::opt::Arg &flag) {
  using enum clang::options::ID;
  switch (flag.getOption().getID()) {
  case OPT__SLASH_clang:
    return flag.getValue();
  case OPT__SLASH_imsvc:
    return std::string("-isystem") + flag.getValue();
  case OPT__SLASH_std:
    return "-std=" + llvm::StringSwitch<std::string>(flag.getValue())
                         .Case("clatest", "c23")
                         .Case("c++23preview", "c++23")
                         .Case("c++latest", "c++26")
                         .Default(flag.getValue());
  case OPT__SLASH_MD:
    return "-fms-runtime-lib=dll";
  case OPT__SLASH_MDd:
    return "-fms-runtime-lib=dll_dbg";
  case OPT__SLASH_MT:
    return "-fms-runtime-lib=static";
  case OPT__SLASH_MTd:
    return "-fms-runtime-lib=static_dbg";
  case OPT__SLASH_TP:
    return "--driver-mode=g++";
  case OPT__SLASH_permissive_:
    return "-fno-delayed-template-parsing";
  case OPT__SLASH_vmg:
    return "-Xclang=-fms-memptr-rep=virtual";
  default:
    return {};
  }
}

} // namespace

std::optional<std::vector<std::string>> gnuFlagsOfClCommand(llvm::ArrayRef<const char *> words) {
  for (size_t start = 0; start < std::min<size_t>(words.size(), 2); ++start) {
    const llvm::StringRef program = llvm::sys::path::filename(words[start]);
    if (!parseCommandLine(program, {}).subcommand->isCl())
      continue;
    const CommandLine line = parseCommandLine(program, words.drop_front(start + 1));
    std::vector<std::string> flags;
    for (const llvm::opt::Arg *flag : line.flags) {
      const llvm::opt::Option &option = flag->getOption();
      llvm::opt::ArgStringList rendered;
      if (std::string own = gnuFlagFor(*flag); !own.empty())
        flags.push_back(std::move(own));
      else if (option.hasVisibilityFlag(clang::options::ClangOption) &&
               !option.matches(clang::options::OPT_driver_mode))
        flag->render(line.flags, rendered);
      llvm::append_range(flags, rendered);
    }
    return flags;
  }
  return std::nullopt;
}

} // namespace tenon::tool
