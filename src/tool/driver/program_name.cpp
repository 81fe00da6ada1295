// The names under which the program is a compiler.
#include "tool/driver/program_name.h"

#include "clang/Driver/ToolChain.h"
#include "llvm/TargetParser/Triple.h"

namespace tenon::tool {

std::optional<std::vector<std::string>> flagsImpliedByName(llvm::StringRef program) {
  const clang::driver::ParsedClangName name =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(program);
  llvm::StringRef mode = name.DriverMode ? name.DriverMode : "";
  mode.consume_front("--driver-mode=");
  if (name.ModeSuffix.empty() || !llvm::is_contained({"", "g++", "cpp"}, mode))
    return std::nullopt;
  std::vector<std::string> flags;
  if (name.DriverMode)
    flags.emplace_back(name.DriverMode);
  llvm::StringRef prefix = name.TargetPrefix;
  prefix.consume_back("-tenon");
  // A target that Tenon lacks is passed on too, so that it is refused.
  if (prefix == "musl")
    flags.emplace_back("--target=x86_64-linux-musl");
  else if (llvm::Triple(prefix).getArch() != llvm::Triple::UnknownArch)
    flags.push_back("--target=" + prefix.str());
  return flags;
}

} // namespace tenon::tool
