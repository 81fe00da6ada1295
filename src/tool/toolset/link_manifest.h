// The manifest of a link: one from the inputs, or the one that a 32-bit program needs.
#pragma once

#include "tool/support/scratch_files.h"
#include "tool/toolset/link_words.h"
#include "tool/toolset/machines.h"

namespace tenon::tool {

class LinkManifest {
public:
  /// Adds the flags that the manifest needs. `inputs` are the files with the suffix .manifest.
  llvm::Error prepare(LinkWords &words, llvm::ArrayRef<std::string> inputs, Machine machine);

  /// To be called once the link has written `image`.
  llvm::Error finish(llvm::StringRef image) const;

private:
  ScratchFiles scratch_;
  /// Where LLD writes the default manifest, if the program may need it.
  std::string default_;
};

} // namespace tenon::tool
