// Translates Clang's parsed flags into the back end's options.
//
// The baseline back end must obey or refuse each of LLVM's options that is set here: see
// backend/baseline_choice.cpp.
#include "tool/compile/backend_options.h"

#include "backend/baseline_choice.h"
#include "lower/unit/code_model.h"

#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Process.h"
#include "llvm/Target/TargetMachine.h"

#include <array>

namespace tenon::tool {
namespace {

llvm::OptimizationLevel optimizationLevel(const clang::CodeGenOptions &flags) {
  using Level = llvm::OptimizationLevel;
  if (flags.OptimizeSize)
    return flags.OptimizeSize == 1 ? Level::Os : Level::Oz;
  return std::array{Level::O0, Level::O1, Level::O2, Level::O3}[flags.OptimizationLevel];
}

backend::LinkTimeOptimization linkTimeOptimization(const clang::CodeGenOptions &flags) {
  using enum backend::LinkTimeOptimization;
  if (flags.PrepareForThinLTO)
    return Thin;
  return flags.PrepareForLTO ? Full : None;
}

bool tracksAssignments(const clang::CodeGenOptions &flags) {
  using enum clang::CodeGenOptions::AssignmentTrackingOpts;
  if (flags.getAssignmentTrackingMode() != Enabled)
    return flags.getAssignmentTrackingMode() == Forced;
  return flags.OptimizationLevel != 0 && !flags.PrepareForLTO &&
         flags.getDebuggerTuning() != llvm::DebuggerKind::LLDB;
}

void setAssemblerOptions(llvm::MCTargetOptions &mc, const clang::CompilerInstance &compiler) {
  const clang::CodeGenOptions &flags = compiler.getCodeGenOpts();
  mc.AsmVerbose = flags.AsmVerbose;
  mc.PreserveAsmComments = flags.PreserveAsmComments;
  mc.MCRelaxAll = flags.RelaxAll;
  mc.MCNoExecStack = flags.NoExecStack;
  mc.MCFatalWarnings = flags.FatalWarnings;
  mc.MCNoWarn = flags.NoWarn;
  mc.MCSaveTempLabels = flags.SaveTempLabels;
  mc.MCIncrementalLinkerCompatible = flags.IncrementalLinkerCompatible;
  mc.Crel = flags.Crel;
  mc.X86RelaxRelocations = flags.X86RelaxRelocations;
  mc.X86Sse2Avx = flags.X86Sse2Avx;
  mc.EmitSFrameUnwind = flags.EmitSFrameUnwind;
  mc.EmitDwarfUnwind = flags.getEmitDwarfUnwind();
  if (flags.OutputAsmVariant != 3) // The value that stands for "not given".
    mc.OutputAsmVariant = flags.OutputAsmVariant;
  mc.Dwarf64 = flags.Dwarf64;
  mc.MCUseDwarfDirectory = flags.NoDwarfDirectoryAsm ? llvm::MCTargetOptions::DisableDwarfDirectory
                                                     : llvm::MCTargetOptions::EnableDwarfDirectory;
  mc.CompressDebugSections = flags.getCompressDebugSections();
  mc.SplitDwarfFile = flags.SplitDwarfFile;
  // Inline assembly finds .include and .incbin files along the user's -I paths.
  for (const auto &entry : compiler.getHeaderSearchOpts().UserEntries)
    if (!entry.IsFramework && entry.Group <= clang::frontend::System)
      mc.IASSearchPaths.push_back(entry.Path);
}

void setObjectLayoutOptions(llvm::TargetOptions &target, const clang::CodeGenOptions &flags) {
  target.BinutilsVersion = llvm::TargetMachine::parseBinutilsVersion(flags.BinutilsVersion);
  target.DisableIntegratedAS = flags.DisableIntegratedAS;
  target.UseInitArray = flags.UseInitArray;
  target.NoZerosInBSS = flags.NoZeroInitializedInBSS;
  target.FunctionSections = flags.FunctionSections;
  target.DataSections = flags.DataSections;
  target.UniqueSectionNames = flags.UniqueSectionNames;
  target.SeparateNamedSections = flags.SeparateNamedSections;
  target.EmitAddrsig = flags.Addrsig;
  target.EmitStackSizeSection = flags.StackSizeSection;
  target.StackUsageOutput = flags.StackUsageOutput;
  target.BBAddrMap = flags.BBAddrMap;
  target.BBSections = llvm::StringSwitch<llvm::BasicBlockSection>(flags.BBSections)
                          .Case("all", llvm::BasicBlockSection::All)
                          .StartsWith("list=", llvm::BasicBlockSection::List)
                          .Default(llvm::BasicBlockSection::None);
  target.UniqueBasicBlockSectionNames = flags.UniqueBasicBlockSectionNames;
  target.EnableMachineFunctionSplitter = flags.SplitMachineFunctions;
  target.EnableStaticDataPartitioning = flags.PartitionStaticDataSections;
  target.EmulatedTLS = flags.EmulatedTLS;
  target.EnableTLSDESC = flags.EnableTLSDESC;
  target.TLSSize = flags.TLSSize;
  target.LoopAlignment = flags.LoopAlignment;
  target.Hotpatch = flags.HotPatch;
}

void setDebugOptions(llvm::TargetOptions &target, const clang::CodeGenOptions &flags) {
  target.DebuggerTuning = flags.getDebuggerTuning();
  target.EmitCallSiteInfo = flags.EmitCallSiteInfo;
  target.ForceDwarfFrameSection = flags.ForceDwarfFrameSection;
  target.JMCInstrument = flags.JMCInstrument;
  target.DebugStrictDwarf = flags.DebugStrictDwarf;
  target.ObjectFilenameForDebug = flags.ObjectFilenameForDebug;
}

void setArithmeticOptions(llvm::TargetOptions &target, const clang::LangOptions &language) {
  target.NoInfsFPMath = language.NoHonorInfs;
  target.NoNaNsFPMath = language.NoHonorNaNs;
  // Every other mode is expressed in the IR, by llvm.fmuladd or by the `contract` flag.
  bool fuseAll = language.getDefaultFPContractMode() == clang::LangOptions::FPM_Fast;
  target.AllowFPOpFusion = fuseAll ? llvm::FPOpFusion::Fast : llvm::FPOpFusion::Standard;
}

llvm::TargetOptions targetOptions(const clang::CompilerInstance &compiler) {
  const clang::CodeGenOptions &flags = compiler.getCodeGenOpts();
  llvm::TargetOptions target;
  setAssemblerOptions(target.MCOptions, compiler);
  setObjectLayoutOptions(target, flags);
  setDebugOptions(target, flags);
  setArithmeticOptions(target, compiler.getLangOpts());
  target.VecLib = llvm::driver::convertDriverVectorLibraryToVectorLibrary(flags.getVecLib());
  if (compiler.getLangOpts().getThreadModel() == clang::LangOptions::ThreadModelKind::Single)
    target.ThreadModel = llvm::ThreadModel::Single;
  return target;
}

bool addressesLLVM(const clang::CompilerInstance &compiler) {
  const clang::CodeGenOptions &flags = compiler.getCodeGenOpts();
  const auto asksOtherPasses = [](const clang::CodeGenOptions::OptRemark &remarks) {
    return remarks.hasValidPattern() && !remarks.patternMatches(backend::baselinePassName);
  };
  return !compiler.getFrontendOpts().LLVMArgs.empty() || !flags.OptRecordFile.empty() ||
         flags.TimePasses || flags.OptimizationRemarkAnalysis.hasValidPattern() ||
         asksOtherPasses(flags.OptimizationRemark) ||
         asksOtherPasses(flags.OptimizationRemarkMissed);
}

} // namespace

backend::Options backendOptions(const clang::CompilerInstance &compiler) {
  const clang::CodeGenOptions &flags = compiler.getCodeGenOpts();
  const clang::TargetOptions &machine = compiler.getTargetOpts();
  backend::Options options;
  options.machine = {llvm::Triple(machine.Triple), machine.CPU, machine.Features};
  options.target = targetOptions(compiler);
  options.relocationModel = flags.RelocationModel;
  options.codeModel = lower::codeModelNamed(flags.CodeModel);
  options.largeDataThreshold = flags.LargeDataThreshold;

  options.level = optimizationLevel(flags);
  options.runPasses = !flags.DisableLLVMPasses;
  options.unrollLoops = flags.UnrollLoops;
  options.interchangeLoops = flags.InterchangeLoops;
  options.fuseLoops = flags.FuseLoops;
  options.vectorizeLoops = flags.VectorizeLoop;
  options.vectorizeStraightLines = flags.VectorizeSLP;
  options.guessVirtualCallees = flags.DevirtualizeSpeculatively && !flags.PrepareForLTO;
  options.mergeFunctions = flags.MergeFunctions;
  options.sanitizeNumerics =
      compiler.getLangOpts().Sanitize.has(clang::SanitizerKind::NumericalStability);
  options.trackAssignments = tracksAssignments(flags);
  options.vectorLibrary = flags.getVecLib();

  options.asynchronousExceptions = compiler.getLangOpts().EHAsynch;
  if (!options.asynchronousExceptions) {
    options.lto = linkTimeOptimization(flags);
    options.splitLtoUnit = flags.EnableSplitLTOUnit;
    options.unifiedLto = flags.UnifiedLTO;
    options.fatLto = flags.FatLTO;
  }
  options.thinLtoIndex = flags.ThinLTOIndexFile;
  if (const auto kind = flags.getEmbedBitcode(); kind != clang::CodeGenOptions::Embed_Off)
    options.embedding = {kind != clang::CodeGenOptions::Embed_Marker,
                         kind != clang::CodeGenOptions::Embed_Bitcode, flags.CmdArgs};
  options.addressesLLVM = addressesLLVM(compiler);
  options.verify = flags.VerifyModule || llvm::sys::Process::GetEnv("TENON_VERIFY") == "1";
  options.logPasses = flags.DebugPassManager;
  return options;
}

} // namespace tenon::tool
