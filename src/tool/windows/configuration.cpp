// One of the sysroot's configuration files, for the tools that cannot hand it to Clang's driver.
#include "tool/windows/configuration.h"

#include "clang/Options/Options.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/CommandLine.h"

namespace tenon::tool {

llvm::Expected<llvm::opt::InputArgList> readConfiguration(llvm::StringRef path,
                                                          llvm::StringSaver &saver) {
  llvm::SmallVector<const char *, 32> words;
  if (llvm::Error error =
          llvm::cl::ExpansionContext(saver.getAllocator(), llvm::cl::tokenizeConfigFile)
              .readConfigFile(path, words))
    return error;
  for (const char *&word : words)
    if (*word == '$')
      ++word;
  unsigned unfinished = 0;
  unsigned missingValues = 0;
  llvm::opt::InputArgList flags = clang::getDriverOptTable().ParseArgs(
      words, unfinished, missingValues, llvm::opt::Visibility(clang::options::ClangOption));
  if (missingValues != 0)
    return llvm::createStringError(path + ": '" + words[unfinished] + "' needs a value");
  return flags;
}

} // namespace tenon::tool
