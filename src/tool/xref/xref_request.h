// The command line of `tenon xref`.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tenon::tool {

struct XrefRequest {
  enum class Verb : uint8_t {
    Help,
    Refs,
    Defs,
    Decls,
    Callers,
    Derived,
    Overrides,
    Unreferenced,
    Text,
    Index,
    Html,
  };
  enum class Format : uint8_t { Grouped, Json, Vimgrep };

  Verb verb = Verb::Help;
  /// The name, word or directory.
  std::string operand;
  std::string database;
  /// Results must lie in one of these, if there are any.
  std::vector<std::string> files;
  /// References must have one of these roles, if there are any.
  unsigned roles = 0;
  Format format = Format::Grouped;
  /// A compile_commands.json, or its directory.
  std::string commands = ".";
  unsigned jobs = 0;
};

llvm::Expected<XrefRequest> parseXrefRequest(llvm::ArrayRef<const char *> words);
llvm::StringRef xrefUsage();

} // namespace tenon::tool
