// One of the sysroot's configuration files, for the tools that cannot hand it to Clang's driver.
#pragma once

#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {

/// Its flags, which are in GNU's spelling. The dollar sign that marks a flag for the end of a link
/// is left out. The words live in `saver`.
llvm::Expected<llvm::opt::InputArgList> readConfiguration(llvm::StringRef path,
                                                          llvm::StringSaver &saver);

} // namespace tenon::tool
