// Messages that have no source location.
#include "tool/support/message.h"

#include "llvm/Support/WithColor.h"

#include <cstdlib>

namespace tenon::tool {

int reportError(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "tenon") << message << '\n';
  return EXIT_FAILURE;
}

int exitStatusOf(llvm::Error error) {
  return error ? reportError(llvm::toString(std::move(error))) : EXIT_SUCCESS;
}

void reportWarning(const llvm::Twine &message) {
  llvm::WithColor::warning(llvm::errs(), "tenon") << message << '\n';
}

void reportNote(const llvm::Twine &message) {
  llvm::WithColor::note(llvm::errs(), "tenon") << message << '\n';
}

} // namespace tenon::tool
