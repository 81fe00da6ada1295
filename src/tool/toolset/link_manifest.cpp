// The manifest of a link: one from the inputs, or the one that a 32-bit program needs.
//
// Windows takes a 32-bit program without a manifest for an installer if its name or its strings
// suggest one, and asks for an administrator. A manifest may come from any resource, object or
// library, so only the finished program shows whether it has one.
#include "tool/toolset/link_manifest.h"

#include "tool/support/file_roles.h"
#include "tool/toolset/image_file.h"
#include "tool/toolset/text_files.h"

#include "llvm/Support/FileSystem.h"

namespace tenon::tool {
namespace {

constexpr uint32_t programsManifest = 1;

} // namespace

llvm::Error LinkManifest::prepare(LinkWords &words, llvm::ArrayRef<std::string> inputs,
                                  Machine machine) {
  for (const std::string &input : inputs) {
    llvm::Expected<std::string> text = readTextFile(input);
    if (!text)
      return text.takeError();
    noteInput(input);
    // LLD's own level would conflict with it.
    if (llvm::StringRef(*text).contains("requestedExecutionLevel") && !words.has("manifestuac"))
      words.add("/manifestuac:no");
    words.add("/manifestinput:" + input);
  }
  const std::optional<llvm::StringRef> kind = words.last("manifest");
  if ((kind && kind->equals_insensitive("embed")) ||
      (words.has("manifestinput") && (!kind || !inputs.empty()))) {
    // As with link.exe, a DLL's has the number by which the loader knows it.
    words.add(words.has("dll") ? "/manifest:embed,id=2" : "/manifest:embed");
    return llvm::Error::success();
  }
  if (kind || machine != x86Machine || words.has("dll") || words.has("manifestfile"))
    return llvm::Error::success();
  if (llvm::Error error = scratch_.create("manifest").moveInto(default_))
    return error;
  words.add("/manifest");
  words.add("/manifestfile:" + default_);
  return llvm::Error::success();
}

llvm::Error LinkManifest::finish(llvm::StringRef image) const {
  if (default_.empty() || !llvm::sys::fs::is_regular_file(image) ||
      llvm::sys::fs::exists(image + ".manifest"))
    return llvm::Error::success();
  llvm::Expected<ImageFile> file = ImageFile::open(image);
  if (!file)
    return file.takeError();
  if (file->isDll() || file->manifest(programsManifest))
    return llvm::Error::success();
  llvm::Expected<std::string> manifest = readWholeFile(default_);
  return manifest ? file->saveWithManifest(programsManifest, *manifest) : manifest.takeError();
}

} // namespace tenon::tool
