// A linked program or DLL whose resources are to be read or changed.
#pragma once

#include "tool/toolset/resource_tree.h"

#include "llvm/Support/MemoryBuffer.h"

namespace tenon::tool {

class ImageFile {
public:
  static llvm::Expected<ImageFile> open(llvm::StringRef path);

  bool isDll() const { return image_->getCharacteristics() & llvm::COFF::IMAGE_FILE_DLL; }

  /// The manifest with this number, in any language, or null.
  const std::string *manifest(uint32_t id) const;

  /// Writes the file again, with this manifest in place of any with that number.
  llvm::Error saveWithManifest(uint32_t id, std::string manifest);

private:
  std::unique_ptr<llvm::MemoryBuffer> file_;
  std::unique_ptr<llvm::object::COFFObjectFile> image_;
  ResourceTree resources_;
};

} // namespace tenon::tool
