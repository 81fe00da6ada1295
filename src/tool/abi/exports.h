// Reads the symbols that a shared library or a DLL exports.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

namespace tenon::tool {

struct BuiltLibrary {
  bool isFor(llvm::StringRef target) const;

  std::string path;
  llvm::Triple::ArchType architecture;
  bool isDll;
  /// In the form that a description has them.
  std::vector<std::string> exports;
};

llvm::Expected<BuiltLibrary> readBuiltLibrary(llvm::StringRef path);

} // namespace tenon::tool
