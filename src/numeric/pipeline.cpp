// Where the numerical sanitizer goes in a pipeline of passes, ours or one that loads the plugin.
#include "numeric/pipeline.h"

#include "numeric/pass.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

namespace tenon::numeric {
namespace {

/// The optimiser makes comparisons of sizes unsigned, and AVX2 has only signed ones.
struct SignedComparisonsPass : llvm::PassInfoMixin<SignedComparisonsPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction))
        if (comparison->getType()->isVectorTy() && comparison->hasSameSign())
          comparison->setPredicate(comparison->getSignedPredicate());
    return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
  }
};

void registerPlugin(llvm::PassBuilder &builder) {
  addToPipelines(builder);
  builder.registerPipelineParsingCallback([](llvm::StringRef name, llvm::ModulePassManager &passes,
                                             llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
    if (name != "tenon-numeric")
      return false;
    passes.addPass(SanitizerPass());
    return true;
  });
}

} // namespace

void addToPipelines(llvm::PassBuilder &builder) {
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager &passes, llvm::OptimizationLevel) {
        passes.addPass(SanitizerPass());
      });
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager &passes, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase) {
        passes.addPass(llvm::createModuleToFunctionPassAdaptor(SignedComparisonsPass()));
      });
}

} // namespace tenon::numeric

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "tenon-numeric", "1", tenon::numeric::registerPlugin};
}
