// The baseline back end: unoptimised IR to an ELF object for x86-64, in one pass over each
// function.
//
// It compiles a whole module or none of it. docs/internals/baseline.md describes it.
#pragma once

#include "backend/baseline/unit/settings.h"

#include <optional>

namespace llvm {
class Module;
class raw_ostream;
} // namespace llvm

namespace tenon::backend::baseline {

/// If it refuses, it has written nothing and the module is as it was.
std::optional<Refusal> writeObject(llvm::Module &module, const Settings &settings,
                                   llvm::raw_ostream &stream);

} // namespace tenon::backend::baseline
