// Merges manifests, for `tenon mt` and for the LLD in this program.
//
// LLVM's merger needs libxml2, which every start would pay for loading. So llvm-mt does the work,
// and this file stands in for the library that LLD calls.
#include "tool/toolset/manifest_merger.h"

#include "tool/support/scratch_files.h"
#include "tool/toolset/llvm_tools.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/WindowsManifest/WindowsManifestMerger.h"

llvm::Error tenon::tool::mergeManifest(std::string &merged, llvm::StringRef manifest) {
  if (manifest.empty())
    return llvm::createStringError("the manifest is empty");
  ScratchFiles scratch;
  llvm::Expected<std::string> output = scratch.create("manifest");
  if (!output)
    return output.takeError();
  std::vector<std::string> arguments{"/out:" + *output};
  for (const llvm::StringRef text : {llvm::StringRef(merged), manifest}) {
    if (text.empty())
      continue;
    llvm::Expected<std::string> input = scratch.create("manifest", text);
    if (!input)
      return input.takeError();
    arguments.insert(arguments.end(), {"/manifest", *input});
  }
  if (llvm::Error error = runLlvmTool("llvm-mt", arguments))
    return error;
  return readWholeFile(*output).moveInto(merged);
}

namespace llvm::windows_manifest {

bool isAvailable() {
  return true;
}

class WindowsManifestMerger::WindowsManifestMergerImpl {
public:
  std::string merged;
};

WindowsManifestMerger::WindowsManifestMerger()
    : Impl(std::make_unique<WindowsManifestMergerImpl>()) {}
WindowsManifestMerger::~WindowsManifestMerger() = default;

Error WindowsManifestMerger::merge(MemoryBufferRef manifest) {
  return tenon::tool::mergeManifest(Impl->merged, manifest.getBuffer());
}

std::unique_ptr<MemoryBuffer> WindowsManifestMerger::getMergedManifest() {
  return MemoryBuffer::getMemBufferCopy(Impl->merged);
}

} // namespace llvm::windows_manifest
