// What -fsanitize=numerical asks of Clang's driver, which by itself would link LLVM's NSan.
#include "tool/numeric/flags.h"

#include "tool/support/installation.h"

#include "clang/Options/Options.h"
#include "llvm/Support/FileSystem.h"

namespace tenon::tool {
namespace {

const char *runtimeName(const RequestedTarget &target) {
  if (target.isMicrosoft())
    return "/tenon-numeric-runtime.lib";
  return target.isAArch64() ? "/libtenon-numeric-runtime-aarch64.a" : "/libtenon-numeric-runtime.a";
}

} // namespace

llvm::Error addNumericSanitizer(const CommandLine &line, DriverLine &driver) {
  if (!line.isOn(OptionId::Numerical, OptionId::NoNumerical))
    return llvm::Error::success();
  // Its shadow memory needs a 64-bit address space.
  if (line.target.isWin32() || line.target.isX86Linux())
    return llvm::createStringError(
        llvm::Twine("'-fsanitize=numerical' is not supported on 32-bit ") +
        (line.target.isWin32() ? "Windows" : "Linux"));

  const std::string home = supportPath("numeric");
  // Findings need source positions. A -g flag of the user's comes later, and so prevails.
  llvm::SmallVector<const char *, 16> added{"-gline-tables-only", "-gcolumn-info", "-Xclang",
                                            "-fsanitize=numerical"};
  // With shadows, even the last few iterations of a loop are worth vectorising.
  added.append({"-Xclang", "-mllvm", "-Xclang", "-epilogue-vectorization-minimum-VF=4"});
  added.append({"-idirafter", driver.save(home + "/include")});
  for (const std::string &list :
       line.flags.getAllArgValues(clang::options::OPT_fsanitize_ignorelist_EQ))
    added.append({"-Xclang", driver.save("-fsanitize-ignorelist=" + list)});
  if (hasLinkableInput(line.flags)) {
    const std::string runtime = home + runtimeName(line.target);
    if (!llvm::sys::fs::exists(runtime))
      return llvm::createStringError("the numerical sanitizer's runtime is missing (no " + runtime +
                                     "): run 'make'");
    if (line.target.isMicrosoft())
      added.append({"-Xlinker", driver.save(runtime)});
    else
      added.append({"-Wl,--whole-archive", "-Xlinker", driver.save(runtime),
                    "-Wl,--no-whole-archive", "-lm"});
  }
  driver.addDefaults(added);
  return llvm::Error::success();
}

} // namespace tenon::tool
