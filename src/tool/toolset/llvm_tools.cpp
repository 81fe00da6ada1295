// Starts those of LLVM's tools that are not libraries, or that need one which every start of Tenon
// would pay for.
#include "tool/toolset/llvm_tools.h"

#include "tool/support/installation.h"
#include "tool/support/scratch_files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

namespace tenon::tool {

llvm::Error runLlvmTool(llvm::StringRef name, llvm::ArrayRef<std::string> arguments) {
  const std::string program = llvmToolPath(name);
  if (!llvm::sys::fs::can_execute(program))
    return llvm::createStringError(program + " is missing (on Debian: apt-get install llvm-22)");
  ScratchFiles scratch;
  llvm::Expected<std::string> log = scratch.create("log");
  if (!log)
    return log.takeError();
  std::vector<llvm::StringRef> words{program};
  llvm::append_range(words, arguments);
  const int status = llvm::sys::ExecuteAndWait(program, words, /*Env=*/std::nullopt,
                                               {std::nullopt, std::nullopt, *log});
  llvm::Expected<std::string> printed = readWholeFile(*log);
  if (!printed)
    return printed.takeError();
  if (status == 0) {
    llvm::errs() << *printed;
    return llvm::Error::success();
  }
  llvm::StringRef message = llvm::StringRef(*printed).trim();
  for (const llvm::StringRef start : {name, {": "}, {"error: "}})
    message.consume_front(start);
  std::string sentence = message.empty() ? (name + " failed").str() : message.str();
  llvm::erase(sentence, '\n');
  return llvm::createStringError(sentence);
}

} // namespace tenon::tool
