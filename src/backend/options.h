// Everything that decides how a module is optimised and turned into machine code.
#pragma once

#include "llvm/Frontend/Driver/CodeGenOptions.h"
#include "llvm/Passes/OptimizationLevel.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/Target/TargetOptions.h"
#include "llvm/TargetParser/Triple.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tenon::backend {

/// The processor that code is made for.
struct Machine {
  llvm::Triple triple;
  std::string cpu;
  std::vector<std::string> features; ///< Such as "+avx2".
};

enum class LinkTimeOptimization : std::uint8_t { None, Full, Thin };

/// What -fembed-bitcode puts in an object's sections.
struct Embedding {
  bool hasBitcode = false;
  bool hasCommand = false;
  std::vector<std::uint8_t> command;
};

struct Options {
  Machine machine;
  llvm::TargetOptions target;
  llvm::Reloc::Model relocationModel = llvm::Reloc::PIC_;
  std::optional<llvm::CodeModel::Model> codeModel;
  std::optional<std::uint64_t> largeDataThreshold;

  llvm::OptimizationLevel level = llvm::OptimizationLevel::O0;
  bool runPasses = true;
  bool unrollLoops = false;
  bool interchangeLoops = false;
  bool fuseLoops = false;
  bool vectorizeLoops = false;
  bool vectorizeStraightLines = false;
  bool mergeFunctions = false;
  bool guessVirtualCallees = false;
  bool sanitizeNumerics = false;
  /// Follows variables through memory, for better locations in optimised debug info.
  bool trackAssignments = false;
  llvm::driver::VectorLibrary vectorLibrary = llvm::driver::VectorLibrary::NoLibrary;

  /// Microsoft's /EHa. A linker could not make such code, so `lto` is then None.
  bool asynchronousExceptions = false;

  LinkTimeOptimization lto = LinkTimeOptimization::None;
  bool splitLtoUnit = false;
  /// The linker may choose either kind of LTO for the bitcode.
  bool unifiedLto = false;
  /// What a distributed ThinLTO link has decided for this module, if the job is one of its parts.
  std::string thinLtoIndex;
  /// Object files carry bitcode beside their machine code.
  bool fatLto = false;
  std::optional<Embedding> embedding;

  bool allowsBaseline = true;
  /// Some flag configures LLVM's passes, or asks them for a report.
  bool addressesLLVM = false;

  bool verify = false;
  bool logPasses = false;
};

} // namespace tenon::backend
