// Passes the values of -mllvm on to LLVM.
#include "tool/compile/llvm_flags.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace tenon::tool {

bool applyLLVMFlags(llvm::ArrayRef<std::string> flags) {
  if (flags.empty())
    return true;
  llvm::SmallVector<const char *> words{"tenon -mllvm"};
  for (const std::string &flag : flags)
    words.push_back(flag.c_str());
  llvm::cl::ResetAllOptionOccurrences(); // An earlier job in this process had the same flags.
  return llvm::cl::ParseCommandLineOptions(static_cast<int>(words.size()), words.data(), "",
                                           &llvm::errs());
}

} // namespace tenon::tool
