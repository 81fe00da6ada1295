// Optimises a module and writes it as IR, assembly or an object file.
#include "backend/pipeline.h"

#include "backend/baseline_choice.h"
#include "backend/distributed_lto.h"
#include "backend/fault_handling.h"
#include "backend/required_passes.h"
#include "backend/strict_bfloat.h"
#include "backend/target.h"
#include "backend/windows_frames.h"
#include "base/check.h"
#include "numeric/pipeline.h"

#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Bitcode/BitcodeWriterPass.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRPrinter/IRPrintingPasses.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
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

bool isPreparedAsThin(const Options &options) {
  return options.lto == LinkTimeOptimization::Thin ||
         (options.lto == LinkTimeOptimization::Full && options.unifiedLto);
}

/// The flags by which the linker tells a full LTO module from a thin one.
void markForLinker(llvm::Module &module, const Options &options) {
  auto addFlag = [&](llvm::StringRef name, bool value) {
    if (!module.getModuleFlag(name))
      module.addModuleFlag(llvm::Module::Error, name, static_cast<std::uint32_t>(value));
  };
  bool full = options.lto == LinkTimeOptimization::Full;
  if (options.unifiedLto)
    addFlag("UnifiedLTO", true);
  else if (full)
    addFlag("ThinLTO", false);
  addFlag("EnableSplitLTOUnit", full || options.splitLtoUnit);
}

/// On 32-bit Windows, LLVM's own fallback for the debugger's hook has the names undecorated.
void addDefaultForJustMyCode(llvm::Module &module) {
  llvm::LLVMContext &context = module.getContext();
  module.getOrInsertNamedMetadata("llvm.linker.options")
      ->addOperand(llvm::MDNode::get(
          context,
          llvm::MDString::get(
              context, "/alternatename:@__CheckForDebuggerJustMyCode@4=__JustMyCode_Default")));
}

RequiredPasses requiredPasses(const llvm::Module &module, const Options &options) {
  if (!options.runPasses)
    return RequiredPasses::None;
  const bool isPlain = options.level == llvm::OptimizationLevel::O0 &&
                       options.lto == LinkTimeOptimization::None && !options.sanitizeNumerics &&
                       !options.trackAssignments && !options.mergeFunctions && !options.logPasses &&
                       !options.addressesLLVM && !options.machine.triple.isOSWindows();
  return isPlain ? passesRequiredBy(module) : RequiredPasses::All;
}

llvm::ModulePassManager optimizationPasses(llvm::PassBuilder &builder, const Options &options,
                                           RequiredPasses required) {
  if (required != RequiredPasses::All) {
    llvm::ModulePassManager passes;
    if (required == RequiredPasses::ForcedInlining)
      passes.addPass(llvm::AlwaysInlinerPass(/*InsertLifetime=*/false));
    return passes;
  }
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
  bool thin = isPreparedAsThin(options);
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
  else if (isPreparedAsThin(options))
    passes.addPass(llvm::ThinLTOBitcodeWriterPass(output.stream, output.thinLink));
  else
    passes.addPass(
        llvm::BitcodeWriterPass(output.stream, /*ShouldPreserveUseListOrder=*/false, summary));
}

bool writesIR(const Output &output) {
  return output.kind == OutputKind::TextualIR || output.kind == OutputKind::Bitcode;
}

void runIRPasses(llvm::Module &module, llvm::TargetMachine &machine,
                 const llvm::TargetLibraryInfoImpl &library, const Options &options,
                 RequiredPasses required, const Output &output) {
  llvm::PrettyStackTraceString activity("optimising");
  llvm::TimeTraceScope trace("Optimizer");
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::StandardInstrumentations instrumentation(module.getContext(), options.logPasses);
  instrumentation.registerCallbacks(callbacks, &modules);

  llvm::PassBuilder builder(&machine, pipelineTuningFor(options), std::nullopt, &callbacks);
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  llvm::ModulePassManager passes = optimizationPasses(builder, options, required);
  if (options.lto != LinkTimeOptimization::None && hasStrictBFloats(module))
    passes.addPass(RelaxStrictBFloatsPass());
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
                             const llvm::TargetLibraryInfoImpl &library, const Options &options,
                             const Output &output) {
  llvm::PrettyStackTraceString activity("generating machine code");
  llvm::TimeTraceScope trace("CodeGenPasses");
  relaxStrictBFloats(module);
  const llvm::TargetOptions &target = machine.Options;
  CodePasses passes(options);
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

/// LLVM's view of the target, which a compile that needs none of its passes does without.
struct LazyTarget {
  const Options &options;
  std::unique_ptr<llvm::TargetMachine> machine = {};
  std::unique_ptr<llvm::TargetLibraryInfoImpl> library = {};

  llvm::Error prepare() {
    if (machine)
      return llvm::Error::success();
    library.reset(llvm::driver::createTLII(options.machine.triple, options.vectorLibrary));
    return createTargetMachine(options).moveInto(machine);
  }
};

} // namespace

llvm::Error compileModule(llvm::Module &module, const Options &options, const Output &output,
                          llvm::function_ref<void()> makeRoom) {
  check(!output.splitDwarf || output.kind == OutputKind::Object,
        "only an object file has its debug information split off");
  module.setDataLayout(options.machine.triple.computeDataLayout(options.target.MCOptions.ABIName));
  if (options.verify)
    if (llvm::Error error = verify(module))
      return error;
  if (const llvm::Triple &triple = options.machine.triple;
      options.target.JMCInstrument && triple.isOSWindows() && triple.isArch32Bit())
    addDefaultForJustMyCode(module);
  if (!options.thinLtoIndex.empty()) {
    llvm::Expected<bool> isDone = compileForThinLink(module, options, output);
    if (!isDone || *isDone)
      return isDone.takeError();
  }
  if (const std::optional<Embedding> &embedding = options.embedding)
    llvm::embedBitcodeInModule(module, {}, embedding->hasBitcode, embedding->hasCommand,
                               embedding->command);
  if (options.lto != LinkTimeOptimization::None)
    markForLinker(module, options);

  const bool triesBaseline = output.kind == OutputKind::Object && wantsBaseline(options);
  if (!triesBaseline)
    makeRoom();
  LazyTarget target{options};
  if (const RequiredPasses required = requiredPasses(module, options);
      required != RequiredPasses::None || writesIR(output)) {
    if (llvm::Error error = target.prepare())
      return error;
    runIRPasses(module, *target.machine, *target.library, options, required, output);
  }
  if (writesIR(output) || (triesBaseline && tryBaseline(module, options, output.stream)))
    return llvm::Error::success();
  if (triesBaseline)
    makeRoom();
  if (llvm::Error error = target.prepare())
    return error;
  return writeMachineCode(module, *target.machine, *target.library, options, output);
}

} // namespace tenon::backend
