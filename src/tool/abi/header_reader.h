// Parses headers with Clang, to describe them.
#pragma once

#include "tool/abi/abi_request.h"
#include "tool/abi/header_set.h"

#include <optional>

namespace clang {
class CompilerInstance;
}

namespace tenon::tool {

struct HeaderJob {
  const AbiSource &source;
  const HeaderSet &headers;
  const lower::Selection &selection;
  /// Empty for the one that the compiler would choose.
  llvm::StringRef target;
  /// What `-x` is to say, or nothing.
  llvm::StringRef language;
  /// The parse may well fail, and ends at its first error.
  bool isTrial;
};

struct FileRead {
  std::string realPath;
  bool isSystem;
  /// How the library's headers name it, if they include it themselves.
  std::string includedAs;
};

struct HeaderReading {
  /// Unset after errors, which are then in `messages`.
  std::optional<described::Description> description;
  std::string messages;
  std::vector<FileRead> files;
};

/// Several may run at once.
HeaderReading readHeaders(const HeaderJob &job);

/// Runs a compiler that is set up. Returns nothing after errors in the source.
llvm::Expected<std::optional<described::Description>>
describeInput(clang::CompilerInstance &compiler, const lower::Selection &selection);

} // namespace tenon::tool
