// Puts off the registration of LLVM's options until -mllvm needs them, and changes one default.
//
// Each of some thousands of static objects enters itself in a table of names as the program starts,
// which is a fifteenth of a small compile. An option has its default value without that.
#include "backend/unsound_option.h"
#include "lower/hooks/hook.h"

#include "llvm/Support/CommandLine.h"

#include <utility>
#include <vector>

namespace tenon::tool {
namespace {

constinit std::vector<llvm::cl::Option *> waitingOptions;
constinit bool hasParsedOptions = false;

} // namespace

// The build reads each name from its line.
// clang-format off
HOOK("_ZN4llvm2cl6Option11addArgumentEv", void, registerOption, llvm::cl::Option &option)
HOOK("_ZN4llvm2cl23ParseCommandLineOptionsEiPKPKcNS_9StringRefEPNS_11raw_ostreamEPNS_3vfs10FileSystemES2_b",
     bool, parseOptions, int count, const char *const *words, llvm::StringRef overview,
     llvm::raw_ostream *errors, llvm::vfs::FileSystem *files, const char *variable, bool needsTwoDashes)
// clang-format on

void hooked::registerOption(llvm::cl::Option &option) {
  if (option.ArgStr == backend::unsoundOption)
    static_cast<llvm::cl::opt<bool> &>(option).setInitialValue(false);
  if (hasParsedOptions)
    original::registerOption(option);
  else
    waitingOptions.push_back(&option);
}

bool hooked::parseOptions(int count, const char *const *words, llvm::StringRef overview,
                          llvm::raw_ostream *errors, llvm::vfs::FileSystem *files,
                          const char *variable, bool needsTwoDashes) {
  hasParsedOptions = true;
  for (llvm::cl::Option *option : std::exchange(waitingOptions, {}))
    original::registerOption(*option);
  return original::parseOptions(count, words, overview, errors, files, variable, needsTwoDashes);
}

} // namespace tenon::tool
