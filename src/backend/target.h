// Finds LLVM's code generator for a machine.
#pragma once

#include "backend/options.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace llvm {
class PipelineTuningOptions;
class Target;
class TargetMachine;
} // namespace llvm

namespace tenon::backend {

/// Registers the one code generator that `triple` needs. Calling it again does nothing.
void registerTarget(const llvm::Triple &triple);

llvm::Expected<const llvm::Target &> findTarget(const llvm::Triple &triple);

llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createTargetMachine(const Options &options);
llvm::PipelineTuningOptions pipelineTuningFor(const Options &options);

} // namespace tenon::backend
