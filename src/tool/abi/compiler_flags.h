// The compiler's flags that bear on reading a header, from a command line or a compilation
// database.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tenon::tool {

struct CompilerWords {
  std::vector<std::string> inputs;
  /// Without those that name outputs or choose an action.
  std::vector<std::string> flags;
};

/// Response files are expanded, from `directory` if that is given.
llvm::Expected<CompilerWords> sortCompilerWords(llvm::ArrayRef<std::string> words,
                                                llvm::StringRef directory = {});

/// The flags with which `database` compiles `file`, its directory and language included. A header
/// takes those of the source file that is most like it in name and place.
llvm::Expected<std::vector<std::string>> flagsFromDatabase(llvm::StringRef database,
                                                           llvm::StringRef file);

} // namespace tenon::tool
