// Decides whether the baseline back end may compile a module, and tells what came of it.
#include "backend/baseline_choice.h"

#include "backend/baseline/baseline.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Transforms/Scalar/LowerConstantIntrinsics.h"

namespace tenon::backend {
namespace {

/// Of the other options that the tool sets, those in `settingsFor` are obeyed. The rest concern
/// assembly text, other targets or optimisation.
const char *optionThatNeedsLLVM(const Options &options, const llvm::Module &module) {
  const llvm::TargetOptions &target = options.target;
  const llvm::MCTargetOptions &mc = target.MCOptions;
  const bool hasDebugInfo = !module.debug_compile_units().empty();
  const bool hasOwnThreadStorage =
      (target.EmulatedTLS || target.EnableTLSDESC) &&
      llvm::any_of(module.globals(), std::mem_fn(&llvm::GlobalValue::isThreadLocal));
  const std::pair<bool, const char *> needs[] = {
      {options.addressesLLVM, "a flag for LLVM's passes"},
      {options.relocationModel != llvm::Reloc::PIC_ &&
           options.relocationModel != llvm::Reloc::Static,
       "this relocation model"},
      {options.codeModel.value_or(llvm::CodeModel::Small) != llvm::CodeModel::Small,
       "this code model"},
      {target.ThreadModel != llvm::ThreadModel::POSIX, "this thread model"},
      {hasOwnThreadStorage, "this dialect of thread-local storage"},
      {target.DisableIntegratedAS, "an external assembler"},
      {!target.UseInitArray, "-fno-use-init-array"},
      {!target.UniqueSectionNames, "-fno-unique-section-names"},
      {target.SeparateNamedSections, "-fseparate-named-sections"},
      {target.EmitStackSizeSection, "-fstack-size-section"},
      {!target.StackUsageOutput.empty(), "-fstack-usage"},
      {target.BBAddrMap, "-fbasic-block-address-map"},
      {target.BBSections != llvm::BasicBlockSection::None, "-fbasic-block-sections"},
      {target.EnableMachineFunctionSplitter, "-fsplit-machine-functions"},
      {target.EnableStaticDataPartitioning, "-fpartition-static-data-sections"},
      {target.JMCInstrument, "-fjmc"},
      {target.LoopAlignment != 0, "-falign-loops"},
      {target.Hotpatch, "-fms-hotpatch"},
      {target.ForceDwarfFrameSection, "-fforce-dwarf-frame"},
      {target.BinutilsVersion != llvm::TargetOptions().BinutilsVersion, "-fbinutils-version"},
      {mc.MCSaveTempLabels, "-Wa,-L"},
      {mc.Crel, "-Wa,--crel"},
      {mc.X86Sse2Avx, "-msse2avx"},
      {mc.EmitSFrameUnwind, "-Wa,--gsframe"},
      {mc.EmitDwarfUnwind != llvm::EmitDwarfUnwindType::Default, "-femit-dwarf-unwind"},
      {hasDebugInfo && mc.Dwarf64, "-gdwarf64"},
      {hasDebugInfo && mc.CompressDebugSections != llvm::DebugCompressionType::None, "-gz"},
      {!mc.SplitDwarfFile.empty(), "-gsplit-dwarf"},
      {hasDebugInfo && target.DebugStrictDwarf, "-gstrict-dwarf"},
      {hasDebugInfo && target.DebuggerTuning > llvm::DebuggerKind::GDB,
       "a debugger other than gdb"}};
  for (const auto &[isGiven, what] : needs)
    if (isGiven)
      return what;
  return nullptr;
}

baseline::Settings settingsFor(const Options &options) {
  const llvm::TargetOptions &target = options.target;
  return {.features = llvm::join(options.machine.features, ","),
          .isPositionIndependent = options.relocationModel == llvm::Reloc::PIC_,
          .separatesFunctions = static_cast<bool>(target.FunctionSections),
          .separatesData = static_cast<bool>(target.DataSections),
          .putsZerosInBss = !target.NoZerosInBSS,
          .listsSignificantAddresses = static_cast<bool>(target.EmitAddrsig),
          .relaxesRelocations = target.MCOptions.X86RelaxRelocations};
}

/// LLVM's back end begins with this step too, so it changes nothing if the module is left to that.
void answerQuestionsAboutConstants(llvm::Module &module, const Options &options) {
  llvm::SetVector<llvm::Function *> askers;
  for (llvm::Function &question : module)
    if (question.getIntrinsicID() == llvm::Intrinsic::objectsize ||
        question.getIntrinsicID() == llvm::Intrinsic::is_constant)
      for (llvm::User *call : question.users())
        askers.insert(llvm::cast<llvm::Instruction>(call)->getFunction());
  if (askers.empty())
    return;
  const llvm::TargetLibraryInfoImpl library(options.machine.triple);
  for (llvm::Function *function : askers)
    llvm::lowerConstantIntrinsics(*function, llvm::TargetLibraryInfo(library, function), nullptr);
}

} // namespace

int BaselineVerdict::kind() {
  static const int number = llvm::getNextAvailablePluginDiagnosticKind();
  return number;
}

void BaselineVerdict::print(llvm::DiagnosticPrinter &printer) const {
  if (refusal)
    printer << "LLVM's back end compiles this file, since the baseline one lacks " << refusal->what;
  else
    printer << "the baseline back end compiled this file";
}

bool wantsBaseline(const Options &options) {
  const llvm::Triple &triple = options.machine.triple;
  return options.allowsBaseline && options.level == llvm::OptimizationLevel::O0 &&
         triple.getArch() == llvm::Triple::x86_64 && triple.isOSLinux() &&
         triple.isOSBinFormatELF() && !triple.isX32() && !triple.isAndroid();
}

bool tryBaseline(llvm::Module &module, const Options &options, llvm::raw_ostream &stream) {
  const llvm::TimeTraceScope trace("BaselineBackEnd");
  const char *option = optionThatNeedsLLVM(options, module);
  if (!option)
    answerQuestionsAboutConstants(module, options);
  const BaselineVerdict verdict(option
                                    ? baseline::Refusal{option}
                                    : baseline::writeObject(module, settingsFor(options), stream));
  module.getContext().diagnose(verdict);
  return !verdict.refusal;
}

} // namespace tenon::backend
