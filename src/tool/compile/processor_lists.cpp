// `--print-supported-cpus` and its kin, which a compile job answers instead of compiling.
#include "tool/compile/processor_lists.h"

#include "backend/target.h"

#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

#include <set>

namespace tenon::tool {

bool asksAboutProcessors(const clang::CompilerInstance &compiler) {
  const clang::FrontendOptions &frontend = compiler.getFrontendOpts();
  return frontend.PrintSupportedCPUs || frontend.PrintSupportedExtensions ||
         frontend.PrintEnabledExtensions;
}

llvm::Error answerAboutProcessors(const clang::CompilerInstance &compiler) {
  const clang::FrontendOptions &frontend = compiler.getFrontendOpts();
  const clang::TargetOptions &machine = compiler.getTargetOpts();
  const llvm::Triple triple(machine.Triple);
  llvm::Expected<const llvm::Target &> target = backend::findTarget(triple);
  if (!target)
    return target.takeError();
  const auto describe = [&](llvm::StringRef cpu, llvm::StringRef features) {
    return std::unique_ptr<llvm::MCSubtargetInfo>(
        target->createMCSubtargetInfo(triple, cpu, features));
  };
  if (frontend.PrintSupportedCPUs) {
    describe("", "+cpuhelp"); // LLVM prints the list when it meets this feature.
  } else if (!triple.isAArch64()) {
    return llvm::createStringError("only AArch64 has a list of extensions");
  } else if (frontend.PrintSupportedExtensions) {
    llvm::AArch64::PrintSupportedExtensions();
  } else {
    std::set<llvm::StringRef> names;
    for (const llvm::SubtargetFeatureKV &feature :
         describe(machine.CPU, llvm::join(machine.FeaturesAsWritten, ","))
             ->getEnabledProcessorFeatures())
      names.insert(feature.Key);
    llvm::AArch64::printEnabledExtensions(names);
  }
  return llvm::Error::success();
}

} // namespace tenon::tool
