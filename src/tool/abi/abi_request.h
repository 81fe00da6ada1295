// What `tenon abi` is to show or compare.
#pragma once

#include "lower/describe/describe.h"
#include "tool/command/command_line.h"

namespace tenon::tool {

/// One operand, with the options that are for it.
struct AbiSource {
  bool isBaseline() const { return llvm::StringRef(path).ends_with_insensitive(".json"); }

  /// A header, a directory of headers or a baseline.
  std::string path;
  /// Clang's.
  std::vector<std::string> flags;
  /// A compile_commands.json, or its directory.
  std::string database;
  std::vector<std::string> libraries;
};

struct AbiRequest {
  /// Show or Diff.
  Verb verb;
  /// One to show, or the old and the new.
  std::vector<AbiSource> sources;
  /// If there are none, they are a baseline's, or the one that the compiler would choose.
  std::vector<std::string> targets;
  std::string againstTarget;
  lower::Selection selection;
  std::vector<std::string> excluded;
  std::vector<std::string> suppressionFiles;
  bool wantsJson;
  bool wantsSarif;
  std::string htmlPath;
};

llvm::Expected<AbiRequest> readAbiRequest(const CommandLine &line);

} // namespace tenon::tool
