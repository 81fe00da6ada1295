// What Debian's LLD refers to, and this program goes without.
#include "llvm/Plugins/PassPlugin.h"

/// The build makes this the initialiser of each target that Tenon lacks.
extern "C" void tenonInitializeNoTarget() {}

/// Polly is off unless a flag turns it on.
llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder &) {}};
}
