// What Debian's LLD refers to, and this program goes without.
#include "base/check.h"

#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/WindowsManifest/WindowsManifestMerger.h"

/// The build makes this the initialiser of each target that Tenon lacks.
extern "C" void tenonInitializeNoTarget() {}

/// Polly is off unless a flag turns it on.
llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder &) {}};
}

/// Only a linker flag asks to merge manifests, and every start would pay for loading libxml2.
namespace llvm::windows_manifest {

bool isAvailable() {
  return false;
}

class WindowsManifestMerger::WindowsManifestMergerImpl {};
WindowsManifestMerger::WindowsManifestMerger() = default;
WindowsManifestMerger::~WindowsManifestMerger() = default;

Error WindowsManifestMerger::merge(MemoryBufferRef /*manifest*/) {
  tenon::brokenRule("LLD merges manifests only if that is available");
}

std::unique_ptr<MemoryBuffer> WindowsManifestMerger::getMergedManifest() {
  tenon::brokenRule("LLD merges manifests only if that is available");
}

} // namespace llvm::windows_manifest
