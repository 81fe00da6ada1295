// Offers the pass to Clang, Flang and opt, as `tenon-numeric`.
#include "numeric/pass.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

namespace tenon::numeric {
namespace {

void registerSanitizer(llvm::PassBuilder &builder) {
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager &passes, llvm::OptimizationLevel) {
        passes.addPass(SanitizerPass());
      });
  builder.registerPipelineParsingCallback([](llvm::StringRef name, llvm::ModulePassManager &passes,
                                             llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
    if (name != "tenon-numeric")
      return false;
    passes.addPass(SanitizerPass());
    return true;
  });
}

} // namespace
} // namespace tenon::numeric

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "tenon-numeric", "1", tenon::numeric::registerSanitizer};
}
