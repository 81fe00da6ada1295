// Takes -fsanitize=numerical over from Clang's driver, which would link LLVM's NSan.
#include "tool/numeric/flags.h"

#include "tool/driver/command_line.h"
#include "tool/installation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace tenon::tool {
namespace {

struct SanitizerRequest {
  bool isOn = false;
  llvm::SmallVector<const char *, 2> ignoreLists;
};

/// Removes "numerical" from each list of sanitizers. The last mention decides.
SanitizerRequest takeRequest(llvm::SmallVectorImpl<const char *> &commandLine,
                             llvm::StringSaver &saver) {
  SanitizerRequest request;
  for (const char *&word : commandLine) {
    const auto [flag, value] = llvm::StringRef(word).split('=');
    if (flag == "-fsanitize-ignorelist" || flag == "-fsanitize-blacklist")
      request.ignoreLists.push_back(savedWord(saver, "-fsanitize-ignorelist=" + value));
    if (flag != "-fsanitize" && flag != "-fno-sanitize")
      continue;
    llvm::SmallVector<llvm::StringRef, 4> names(llvm::split(value, ','));
    if (llvm::is_contained(names, "numerical") || llvm::is_contained(names, "all"))
      request.isOn = flag == "-fsanitize";
    llvm::erase(names, "numerical");
    word = names.empty() ? nullptr : savedWord(saver, flag + "=" + llvm::join(names, ","));
  }
  llvm::erase(commandLine, nullptr);
  return request;
}

const char *runtimeName(const llvm::opt::ArgList &flags) {
  if (targetsMicrosoft(flags))
    return "/tenon-numeric-runtime.lib";
  return targetsAArch64(flags) ? "/libtenon-numeric-runtime-aarch64.a"
                               : "/libtenon-numeric-runtime.a";
}

} // namespace

llvm::Error addNumericSanitizer(llvm::SmallVectorImpl<const char *> &commandLine,
                                llvm::StringSaver &saver) {
  const SanitizerRequest request = takeRequest(commandLine, saver);
  if (!request.isOn)
    return llvm::Error::success();
  const llvm::opt::InputArgList flags = parseDriverFlags(commandLine);
  // Its shadow memory needs a 64-bit address space.
  if (targetsWin32(flags))
    return llvm::createStringError("'-fsanitize=numerical' is not supported on 32-bit Windows");

  const std::string home = supportPath("numeric");
  // Findings need source positions. A -g flag of the user's comes later, and so prevails.
  llvm::SmallVector<const char *, 16> added{"--start-no-unused-arguments", "-gline-tables-only",
                                            "-gcolumn-info", "-Xclang", "-fsanitize=numerical"};
  // With shadows, even the last few iterations of a loop are worth vectorising.
  added.append({"-Xclang", "-mllvm", "-Xclang", "-epilogue-vectorization-minimum-VF=4"});
  added.append({"-idirafter", savedWord(saver, home + "/include")});
  for (const char *list : request.ignoreLists)
    added.append({"-Xclang", list});
  if (hasLinkableInput(flags)) {
    const std::string runtime = home + runtimeName(flags);
    if (!llvm::sys::fs::exists(runtime))
      return llvm::createStringError("the numerical sanitizer's runtime is missing (no " + runtime +
                                     "): run 'make'");
    if (targetsMicrosoft(flags))
      added.append({"-Xlinker", savedWord(saver, runtime)});
    else
      added.append({"-Wl,--whole-archive", "-Xlinker", savedWord(saver, runtime),
                    "-Wl,--no-whole-archive", "-lm"});
  }
  added.push_back("--end-no-unused-arguments");
  commandLine.insert(commandLine.begin() + 1, added.begin(), added.end());
  return llvm::Error::success();
}

} // namespace tenon::tool
