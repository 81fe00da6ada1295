// One of the sysroot's configuration files, for the tools that cannot hand it to Clang's driver.
#pragma once

#include "llvm/ADT/BitVector.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {

struct Configuration {
  /// In GNU's spelling.
  llvm::opt::InputArgList flags;
  /// For each word, whether it had a dollar sign.
  llvm::BitVector isMarked;

  /// Whether the flag comes after the user's words in a link, and not before.
  bool goesLast(const llvm::opt::Arg &flag) const { return isMarked[flag.getIndex()]; }
};

/// The words live in `saver`.
llvm::Expected<Configuration> readConfiguration(llvm::StringRef path, llvm::StringSaver &saver);

} // namespace tenon::tool
