// The command line of `tenon abi`.
#pragma once

#include "lower/describe/describe.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tenon::tool {

struct AbiRequest {
  enum class Verb : uint8_t { Help, Show, Diff };

  Verb verb = Verb::Help;
  std::vector<std::string> files;
  /// Never empty. An empty name stands for the target that the compiler would choose.
  std::vector<std::string> targets;
  std::string againstTarget;
  lower::Selection selection;
  std::vector<std::string> compilerFlags;
  /// A compile_commands.json, or its directory.
  std::string database;
  bool wantsJson = false;
  std::string htmlPath;
};

llvm::Expected<AbiRequest> parseAbiRequest(llvm::ArrayRef<const char *> arguments);
llvm::StringRef abiUsage();

} // namespace tenon::tool
