// Finds LLVM's code generator for a machine.
#include "backend/target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace tenon::backend {

void registerTarget(const llvm::Triple &triple) {
  if (triple.isAArch64()) {
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
    LLVMInitializeAArch64AsmParser();
  } else if (triple.isX86()) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
  }
}

llvm::PipelineTuningOptions pipelineTuningFor(const Options &options) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = options.unrollLoops;
  tuning.LoopInterleaving = options.unrollLoops;
  tuning.LoopInterchange = options.interchangeLoops;
  tuning.LoopFusion = options.fuseLoops;
  tuning.LoopVectorization = options.vectorizeLoops;
  tuning.SLPVectorization = options.vectorizeStraightLines;
  tuning.DevirtualizeSpeculatively = options.guessVirtualCallees;
  tuning.MergeFunctions = options.mergeFunctions;
  // Only LLVM's own assembler knows the .cg_profile directive.
  tuning.CallGraphProfile = !options.target.DisableIntegratedAS;
  return tuning;
}

llvm::Expected<const llvm::Target &> findTarget(const llvm::Triple &triple) {
  registerTarget(triple);
  std::string reason;
  if (const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, reason))
    return *target;
  return llvm::createStringError(reason);
}

llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createTargetMachine(const Options &options) {
  const Machine &machine = options.machine;
  llvm::Expected<const llvm::Target &> target = findTarget(machine.triple);
  if (!target)
    return target.takeError();
  auto level = llvm::CodeGenOpt::getLevel(static_cast<int>(options.level.getSpeedupLevel()));
  std::unique_ptr<llvm::TargetMachine> result(target->createTargetMachine(
      machine.triple, machine.cpu, llvm::join(machine.features, ","), options.target,
      options.relocationModel, options.codeModel, level.value_or(llvm::CodeGenOptLevel::Default)));
  if (!result)
    return llvm::createStringError("cannot generate code for " + machine.triple.str());
  if (options.largeDataThreshold)
    result->setLargeDataThreshold(*options.largeDataThreshold);
  return result;
}

} // namespace tenon::backend
