// What the baseline back end is told beside the module, and how it says that it cannot go on.
#pragma once

#include <string>

namespace llvm {
class DILocation;
class Function;
} // namespace llvm

namespace tenon::backend::baseline {

struct Settings {
  /// As in the attribute "target-features", for a function that lacks it.
  std::string features;
  bool isPositionIndependent = true;
  bool separatesFunctions = false;
  bool separatesData = false;
  bool putsZerosInBss = true;
  bool listsSignificantAddresses = false;
  /// The linker may rewrite an instruction that reads the GOT.
  bool relaxesRelocations = true;
};

/// The first thing in a module that the baseline back end does not know.
struct Refusal {
  /// A noun phrase, such as "inline assembly".
  std::string what;
  const llvm::Function *function = nullptr;
  const llvm::DILocation *location = nullptr;
};

} // namespace tenon::backend::baseline
