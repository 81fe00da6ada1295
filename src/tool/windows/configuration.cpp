// One of the sysroot's configuration files, for the tools that cannot hand it to Clang's driver.
#include "tool/windows/configuration.h"

#include "clang/Options/Options.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/CommandLine.h"

namespace tenon::tool {

llvm::Expected<Configuration> readConfiguration(llvm::StringRef path, llvm::StringSaver &saver) {
  llvm::SmallVector<const char *, 32> words;
  if (llvm::Error error =
          llvm::cl::ExpansionContext(saver.getAllocator(), llvm::cl::tokenizeConfigFile)
              .readConfigFile(path, words))
    return error;
  llvm::BitVector isMarked;
  for (const char *&word : words) {
    isMarked.push_back(*word == '$');
    word += isMarked.back();
  }
  unsigned unfinished = 0;
  unsigned missingValues = 0;
  llvm::opt::InputArgList flags = clang::getDriverOptTable().ParseArgs(
      words, unfinished, missingValues, llvm::opt::Visibility(clang::options::ClangOption));
  if (missingValues != 0)
    return llvm::createStringError(path + ": '" + words[unfinished] + "' needs a value");
  return Configuration{.flags = std::move(flags), .isMarked = std::move(isMarked)};
}

} // namespace tenon::tool
