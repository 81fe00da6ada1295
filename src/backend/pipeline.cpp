// Optimises a module and writes it as IR, assembly or an object file.
#include "backend/pipeline.h"

#include "backend/baseline_choice.h"
#include "backend/target.h"
#include "backend/windows_frames.h"
#include "base/check.h"
#include "numeric/pipeline.h"

#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Bitcode/BitcodeWriterPass.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRPrinter/IRPrintingPasses.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/ThinLTOBitcodeWriter.h"

namespace tenon::backend {
namespace {

llvm::Error verify(const llvm::Module &module) {
  std::string report;
  llvm::raw_string_ostream stream(report);
  if (llvm::verifyModule(module, &stream))
    return llvm::createStringError("invalid LLVM IR: " + llvm::StringRef(report).rtrim());
  return llvm::Error::success();
}

llvm::PipelineTuningOptions tuningFor(const Options &options) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = options.unrollLoops;
  tuning.LoopInterleaving = options.unrollLoops;
  tuning.LoopInterchange = options.interchangeLoops;
  tuning.LoopFusion = options.fuseLoops;
  tuning.LoopVectorization = options.vectorizeLoops;
  tuning.SLPVectorization = options.vectorizeStraightLines;
  tuning.MergeFunctions = options.mergeFunctions;
  // Only LLVM's own assembler knows the .cg_profile directive.
  tuning.CallGraphProfile = !options.target.DisableIntegratedAS;
  return tuning;
}

/// The flags by which the linker tells a full LTO module from a thin one.
void markForLinker(llvm::Module &module, const Options &options) {
  auto addFlag = [&](llvm::StringRef name, bool value) {
    if (!module.getModuleFlag(name))
      module.addModuleFlag(llvm::Module::Error, name, static_cast<std::uint32_t>(value));
  };
  bool full = options.lto == LinkTimeOptimization::Full;
  if (full)
    addFlag("ThinLTO", false);
  addFlag("EnableSplitLTOUnit", full || options.splitLtoUnit);
}

llvm::ModulePassManager optimizationPasses(llvm::PassBuilder &builder, const Options &options) {
  if (!options.runPasses)
    return llvm::ModulePassManager();
  if (options.sanitizeNumerics)
    numeric::addToPipelines(builder);
  if (options.trackAssignments)
    builder.registerPipelineStartEPCallback(
        [](llvm::ModulePassManager &passes, llvm::OptimizationLevel) {
          passes.addPass(llvm::AssignmentTrackingPass());
        });
  builder.registerOptimizerLastEPCallback(
      [&](llvm::ModulePassManager &passes, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase) {
        if (options.machine.triple.isOSWindows())
          passes.addPass(WindowsFramesPass{.inlining = options.lto == LinkTimeOptimization::None
                                                           ? Inlining::IsOver
                                                           : Inlining::ResumesAtLinkTime});
      });
  bool thin = options.lto == LinkTimeOptimization::Thin;
  if (options.fatLto)
    return builder.buildFatLTODefaultPipeline(options.level, thin, /*EmitSummary=*/true);
  if (thin)
    return builder.buildThinLTOPreLinkDefaultPipeline(options.level);
  if (options.lto == LinkTimeOptimization::Full)
    return builder.buildLTOPreLinkDefaultPipeline(options.level);
  return builder.buildPerModuleDefaultPipeline(options.level);
}

/// IR is written by a pass because a module's summary comes from the analyses.
void addIRWriter(llvm::ModulePassManager &passes, const Options &options, const Output &output) {
  bool summary = options.lto != LinkTimeOptimization::None;
  if (output.kind == OutputKind::TextualIR)
    passes.addPass(llvm::PrintModulePass(output.stream, /*Banner=*/"",
                                         /*ShouldPreserveUseListOrder=*/false, summary));
  else if (options.lto == LinkTimeOptimization::Thin)
    passes.addPass(llvm::ThinLTOBitcodeWriterPass(output.stream, nullptr));
  else
    passes.addPass(
        llvm::BitcodeWriterPass(output.stream, /*ShouldPreserveUseListOrder=*/false, summary));
}

bool writesIR(const Output &output) {
  return output.kind == OutputKind::TextualIR || output.kind == OutputKind::Bitcode;
}

void runIRPasses(llvm::Module &module, llvm::TargetMachine &machine,
                 const llvm::TargetLibraryInfoImpl &library, const Options &options,
                 const Output &output) {
  llvm::PrettyStackTraceString activity("optimising");
  llvm::TimeTraceScope trace("Optimizer");
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::StandardInstrumentations instrumentation(module.getContext(), options.logPasses);
  instrumentation.registerCallbacks(callbacks, &modules);

  llvm::PassBuilder builder(&machine, tuningFor(options), std::nullopt, &callbacks);
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  llvm::ModulePassManager passes = optimizationPasses(builder, options);
  if (writesIR(output))
    addIRWriter(passes, options, output);
  if (llvm::PrintPipelinePasses) {
    passes.printPipeline(llvm::outs(), [&](llvm::StringRef className) {
      llvm::StringRef name = callbacks.getPassNameForClassName(className);
      return name.empty() ? className : name;
    });
    llvm::outs() << '\n';
  }
  passes.run(module, modules);
}

llvm::Error writeMachineCode(llvm::Module &module, llvm::TargetMachine &machine,
                             const llvm::TargetLibraryInfoImpl &library, const Output &output) {
  llvm::PrettyStackTraceString activity("generating machine code");
  llvm::TimeTraceScope trace("CodeGenPasses");
  const llvm::TargetOptions &target = machine.Options;
  llvm::legacy::PassManager passes;
  passes.add(llvm::createTargetTransformInfoWrapperPass(machine.getTargetIRAnalysis()));
  passes.add(new llvm::TargetLibraryInfoWrapperPass(library));
  passes.add(new llvm::RuntimeLibraryInfoWrapper(machine.getTargetTriple(), target.ExceptionModel,
                                                 target.FloatABIType, target.EABIVersion,
                                                 target.MCOptions.ABIName, target.VecLib));
  auto fileType = output.kind == OutputKind::Object ? llvm::CodeGenFileType::ObjectFile
                                                    : llvm::CodeGenFileType::AssemblyFile;
  if (machine.addPassesToEmitFile(passes, output.stream, output.splitDwarf, fileType))
    return llvm::createStringError("the target cannot write this kind of file");
  passes.run(module);
  return llvm::Error::success();
}

} // namespace

llvm::Error compileModule(llvm::Module &module, const Options &options, const Output &output) {
  check(!output.splitDwarf || output.kind == OutputKind::Object,
        "only an object file has its debug information split off");
  llvm::Expected<std::unique_ptr<llvm::TargetMachine>> machine = createTargetMachine(options);
  if (!machine)
    return machine.takeError();
  module.setDataLayout((*machine)->createDataLayout());
  if (options.verify)
    if (llvm::Error error = verify(module))
      return error;
  if (options.lto != LinkTimeOptimization::None)
    markForLinker(module, options);

  std::unique_ptr<llvm::TargetLibraryInfoImpl> library(
      llvm::driver::createTLII(options.machine.triple, options.vectorLibrary));
  runIRPasses(module, **machine, *library, options, output);
  if (writesIR(output) || (output.kind == OutputKind::Object && wantsBaseline(options) &&
                           tryBaseline(module, options, output.stream)))
    return llvm::Error::success();
  return writeMachineCode(module, **machine, *library, output);
}

} // namespace tenon::backend
