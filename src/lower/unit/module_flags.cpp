// What a unit says to the back end and the linker, beside its functions and variables.
#include "lower/unit/module_flags.h"

#include "lower/unit/code_model.h"

#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace tenon::lower {
namespace {

void addNamedText(Unit &unit, llvm::StringRef list, const llvm::Twine &text) {
  llvm::LLVMContext &context = unit.module.context;
  unit.module.ir.getOrInsertNamedMetadata(list)->addOperand(
      llvm::MDNode::get(context, llvm::MDString::get(context, text.str())));
}

void addLinkerOption(Unit &unit, const llvm::Twine &option) {
  if (unit.module.ir.getTargetTriple().isOSBinFormatCOFF() && unit.options.Autolink)
    addNamedText(unit, "llvm.linker.options", option);
}

void addLibrary(Unit &unit, llvm::StringRef name) {
  if (!unit.module.ir.getTargetTriple().isOSBinFormatCOFF()) {
    addNamedText(unit, "llvm.dependent-libraries", name);
    return;
  }
  const bool hasSuffix = name.ends_with_insensitive(".lib") || name.ends_with_insensitive(".a");
  // The linker may run on Linux.
  const std::string path = llvm::sys::path::convert_to_slash(name, llvm::sys::path::Style::windows);
  const char *quote = name.contains(' ') ? "\"" : "";
  addLinkerOption(unit,
                  llvm::Twine("/DEFAULTLIB:") + quote + path + (hasSuffix ? "" : ".lib") + quote);
}

void emitCodeModel(Unit &unit) {
  llvm::Module &module = unit.module.ir;
  if (const unsigned level = unit.language.PICLevel) {
    module.setPICLevel(static_cast<llvm::PICLevel::Level>(level));
    if (unit.language.PIE)
      module.setPIELevel(static_cast<llvm::PIELevel::Level>(level));
  }
  const auto model = codeModelNamed(unit.options.CodeModel);
  if (model)
    module.setCodeModel(*model);
  if (model == llvm::CodeModel::Medium || model == llvm::CodeModel::Large)
    module.setLargeDataThreshold(unit.options.LargeDataThreshold);
  if (unit.options.NoPLT)
    module.setRtLibUseGOT();
  if (unit.options.DirectAccessExternalData != module.getDirectAccessExternalData())
    module.setDirectAccessExternalData(unit.options.DirectAccessExternalData);
  if (unit.language.SemanticInterposition)
    module.setSemanticInterposition(true);
}

void emitStackOptions(Unit &unit) {
  llvm::Module &module = unit.module.ir;
  const clang::CodeGenOptions &options = unit.options;
  if (options.UnwindTables)
    module.setUwtable(static_cast<llvm::UWTableKind>(options.UnwindTables));
  if (options.getFramePointer() == clang::CodeGenOptions::FramePointerKind::All)
    module.setFramePointer(llvm::FramePointerKind::All);
  if (options.getFramePointer() == clang::CodeGenOptions::FramePointerKind::NonLeafNoReserve)
    module.setFramePointer(llvm::FramePointerKind::NonLeafNoReserve);
  if (options.StackAlignment)
    module.setOverrideStackAlignment(options.StackAlignment);
  if (!options.StackProtectorGuard.empty())
    module.setStackProtectorGuard(options.StackProtectorGuard);
  if (!options.StackProtectorGuardReg.empty())
    module.setStackProtectorGuardReg(options.StackProtectorGuardReg);
  if (!options.StackProtectorGuardSymbol.empty())
    module.setStackProtectorGuardSymbol(options.StackProtectorGuardSymbol);
  if (options.StackProtectorGuardOffset != std::numeric_limits<int>::max())
    module.setStackProtectorGuardOffset(options.StackProtectorGuardOffset);
}

/// These make the object's note, by which the linker knows that all of a program is protected.
void emitBranchProtection(Unit &unit) {
  const clang::LangOptions &language = unit.language;
  const std::pair<bool, const char *> flags[] = {
      {language.BranchTargetEnforcement, "branch-target-enforcement"},
      {language.BranchProtectionPAuthLR, "branch-protection-pauth-lr"},
      {language.GuardedControlStack, "guarded-control-stack"},
      {language.hasSignReturnAddress(), "sign-return-address"},
      {language.isSignReturnAddressScopeAll(), "sign-return-address-all"},
      {!language.isSignReturnAddressWithAKey(), "sign-return-address-with-bkey"}};
  // Given 1, the reader of bitcode would protect the functions that asked not to be.
  constexpr uint32_t saidByEachFunction = 2;
  for (auto [isOn, name] : flags)
    if (isOn)
      unit.module.ir.addModuleFlag(llvm::Module::Min, name, saidByEachFunction);
}

/// LLVM's back end adds the checks, and lists the valid targets for the linker.
void emitControlFlowGuard(Unit &unit) {
  enum GuardLevel : uint8_t { TablesOnly = 1, TablesAndChecks = 2 };
  const clang::CodeGenOptions &options = unit.options;
  if (options.ControlFlowGuard || options.ControlFlowGuardNoChecks)
    unit.module.ir.addModuleFlag(llvm::Module::Warning, "cfguard",
                                 options.ControlFlowGuard ? TablesAndChecks : TablesOnly);
  if (options.EHContGuard)
    unit.module.ir.addModuleFlag(llvm::Module::Warning, "ehcontguard", 1);
}

} // namespace

void emitDirective(Unit &unit, const clang::Decl *decl) {
  if (const auto *assembly = llvm::dyn_cast<clang::FileScopeAsmDecl>(decl)) {
    unit.module.ir.appendModuleInlineAsm(assembly->getAsmString());
  } else if (const auto *comment = llvm::dyn_cast<clang::PragmaCommentDecl>(decl)) {
    if (comment->getCommentKind() == clang::PCK_Lib)
      addLibrary(unit, comment->getArg());
    else if (comment->getCommentKind() == clang::PCK_Linker)
      addLinkerOption(unit, comment->getArg());
  } else if (const auto *check = llvm::dyn_cast<clang::PragmaDetectMismatchDecl>(decl)) {
    addLinkerOption(unit, "/FAILIFMISMATCH:\"" + check->getName() + "=" + check->getValue() + "\"");
  } else if (llvm::isa<clang::ImportDecl>(decl)) {
    unit.unsupported(decl->getLocation(), "modules");
  }
}

void emitModuleFlags(Unit &unit) {
  llvm::Module &module = unit.module.ir;
  const clang::CodeGenOptions &options = unit.options;
  const clang::TargetInfo &target = unit.ast.getTargetInfo();
  module.addModuleFlag(llvm::Module::Error, "wchar_size", target.getWCharWidth() / 8);
  const auto flagIf = [&](bool isOn, llvm::Module::ModFlagBehavior merge, llvm::StringRef name) {
    if (isOn)
      module.addModuleFlag(merge, name, 1);
  };
  flagIf(options.CFProtectionReturn, llvm::Module::Min, "cf-protection-return");
  flagIf(options.CFProtectionBranch, llvm::Module::Min, "cf-protection-branch");
  flagIf(options.FunctionReturnThunks != 0, llvm::Module::Override, "function_return_thunk_extern");
  flagIf(options.IndirectBranchCSPrefix, llvm::Module::Override, "indirect_branch_cs_prefix");
  flagIf(options.SkipRaxSetup, llvm::Module::Override, "SkipRaxSetup");
  if (const unsigned alignment = target.getMaxTLSAlign())
    module.addModuleFlag(llvm::Module::Error, "MaxTLSAlign", alignment);
  // LLVM's own calls of the runtime go by this.
  if (const unsigned count = unit.module.model.target().defaultRegisterCount)
    module.addModuleFlag(llvm::Module::Error, "NumRegisterParameters", count);
  emitBranchProtection(unit);
  emitControlFlowGuard(unit);
  emitCodeModel(unit);
  emitStackOptions(unit);
  for (const std::string &option : options.LinkerOptions)
    addLinkerOption(unit, option);
  for (const std::string &library : options.DependentLibraries)
    addLibrary(unit, library);
  if (!options.RecordCommandLine.empty())
    addNamedText(unit, "llvm.commandline", options.RecordCommandLine);
  if (options.EmitVersionIdentMetadata)
    addNamedText(unit, "llvm.ident", "Tenon");
}

} // namespace tenon::lower
