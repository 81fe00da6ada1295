// Turns assembly source into an object file.
#pragma once

#include "backend/options.h"

#include "llvm/MC/MCTargetOptions.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace llvm {
class MemoryBuffer;
class raw_pwrite_stream;
} // namespace llvm

namespace tenon::backend {

struct AssemblerOptions {
  Machine machine;
  llvm::MCTargetOptions mc;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files; ///< For .include and .incbin.
  bool positionIndependent = true;
  std::vector<std::pair<std::string, std::int64_t>> symbols; ///< Defined before the first line.

  /// Describes the assembly source in DWARF, unless it carries its own .file and .loc lines.
  bool debugInfo = false;
  std::string mainFileName;
  std::string compilationDirectory;
  std::string producer;
  std::string recordedFlags;
  std::vector<std::pair<std::string, std::string>> debugPrefixMap;
};

/// Returns whether the source was valid; its errors are printed to standard error. `splitDwarf`
/// may be null.
llvm::Expected<bool> assemble(std::unique_ptr<llvm::MemoryBuffer> source,
                              const AssemblerOptions &options, llvm::raw_pwrite_stream &object,
                              llvm::raw_pwrite_stream *splitDwarf);

} // namespace tenon::backend
