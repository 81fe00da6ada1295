// The libraries that `tenon run` links for Objective-C and blocks.
#include "tool/run/runtimes.h"

#include "tool/objc/defaults.h"
#include "tool/run/child.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

namespace tenon::tool {
namespace {

/// The words that `gnustep-config question` prints.
llvm::Expected<llvm::opt::ArgStringList>
askGnustep(const std::string &program, const std::string &question, DriverLine &build) {
  llvm::Expected<std::string> answer = outputOfChild({program, question});
  if (!answer)
    return answer.takeError();
  llvm::SmallVector<llvm::StringRef> pieces;
  llvm::SplitString(*answer, pieces);
  llvm::opt::ArgStringList words;
  for (const llvm::StringRef piece : pieces)
    words.push_back(build.save(piece));
  return words;
}

/// GNUstep also names the dependency files, warnings and optimisation that its makefiles use.
bool isMatterOfTaste(llvm::StringRef flag) {
  return flag.starts_with("-M") || flag.starts_with("-W") || flag.starts_with("-O") ||
         flag == "-g" || flag == "-I.";
}

} // namespace

llvm::Error addRuntimeFlags(const CommandLine &line, DriverLine &build) {
  // It comes before GNUstep, which has functions of the same names that do not copy blocks.
  if (hasBlocks(line.flags))
    build.append({"-lBlocksRuntime"});
  if (!hasObjectiveCInput(line.flags))
    return llvm::Error::success();
  const llvm::ErrorOr<std::string> config = llvm::sys::findProgramByName("gnustep-config");
  // That program speaks of this machine's libraries.
  if (!config || line.target.isAArch64() || line.target.isX86Linux()) {
    build.append({"-lobjc"});
    return llvm::Error::success();
  }
  llvm::Expected<llvm::opt::ArgStringList> compiling = askGnustep(*config, "--objc-flags", build);
  if (!compiling)
    return compiling.takeError();
  llvm::Expected<llvm::opt::ArgStringList> linking = askGnustep(*config, "--base-libs", build);
  if (!linking)
    return linking.takeError();
  llvm::erase_if(*compiling, isMatterOfTaste);
  // The user's own flags come later, and so prevail.
  build.prepend(*compiling);
  build.append(*linking);
  return llvm::Error::success();
}

} // namespace tenon::tool
