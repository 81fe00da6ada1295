// Linkage, visibility, DLL storage and COMDATs.
#include "lower/symbols/linkage.h"

#include "abi/model/model.h"
#include "emit/core/module/symbol_lists.h"
#include "lower/symbols/aliases.h"
#include "lower/symbols/prototype.h"
#include "lower/symbols/queue.h"

#include "clang/AST/Attr.h"
#include "llvm/IR/IRBuilder.h"

namespace tenon::lower {
namespace {

using Global = llvm::GlobalValue;

/// Under -fcommon, C's tentative definitions are merged by the linker.
bool isCommon(Unit &unit, const clang::VarDecl *variable) {
  if (unit.language.CPlusPlus || variable->hasAttr<clang::NoCommonAttr>() ||
      (unit.options.NoCommon && !variable->hasAttr<clang::CommonAttr>()))
    return false;
  return !variable->getAnyInitializer() && !variable->getTLSKind() &&
         !variable->hasAttr<clang::SectionAttr>() &&
         !variable->hasAttr<clang::PragmaClangBSSSectionAttr>() &&
         !variable->hasAttr<clang::SelectAnyAttr>() &&
         !(unit.module.ir.getTargetTriple().isOSBinFormatCOFF() &&
           variable->hasAttr<clang::AlignedAttr>());
}

Global::LinkageTypes languageLinkage(Unit &unit, const clang::ValueDecl *decl) {
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl);
  const clang::GVALinkage linkage =
      variable ? unit.ast.GetGVALinkageForVariable(variable)
               : unit.ast.GetGVALinkageForFunction(llvm::cast<clang::FunctionDecl>(decl));
  if (linkage == clang::GVA_Internal)
    return Global::InternalLinkage;
  const clang::Decl *latest = decl->getMostRecentDecl();
  if (latest->hasAttr<clang::WeakAttr>())
    return Global::WeakAnyLinkage;
  if (linkage == clang::GVA_AvailableExternally)
    return Global::AvailableExternallyLinkage;
  if (linkage == clang::GVA_DiscardableODR)
    return Global::LinkOnceODRLinkage;
  if (linkage == clang::GVA_StrongODR || latest->hasAttr<clang::SelectAnyAttr>())
    return Global::WeakODRLinkage;
  return variable && isCommon(unit, variable) ? Global::CommonLinkage : Global::ExternalLinkage;
}

bool resolvesLocallyOnElf(Unit &unit, const Global &global) {
  const bool isStatic = unit.options.RelocationModel == llvm::Reloc::Static;
  if (!isStatic && !unit.language.PIE)
    // In a shared library another module may interpose any symbol, unless the options say not.
    return llvm::isa<llvm::Function>(global) && global.canBenefitFromLocalAlias() &&
           !unit.language.SemanticInterposition && !unit.language.HalfNoSemanticInterposition;
  if (!global.isDeclarationForLinker())
    return true;
  if (!unit.options.DirectAccessExternalData || (!isStatic && global.hasExternalWeakLinkage()))
    return false;
  // Data gets a copy relocation, and a function an entry in the PLT.
  return llvm::isa<llvm::Function>(global) ? isStatic && !unit.options.NoPLT
                                           : !global.isThreadLocal();
}

/// Position-independent i386 code can reach an ifunc's entry in the PLT only with EBX set, which
/// LLVM does not do for a local symbol. So code loads the chosen address, which the loader fills
/// in.
void reachIfuncsThroughData(llvm::Module &module) {
  for (llvm::GlobalIFunc &ifunc : module.ifuncs()) {
    llvm::GlobalVariable *chosen = nullptr;
    for (llvm::Use &use : llvm::make_early_inc_range(ifunc.uses())) {
      auto *before = llvm::dyn_cast<llvm::Instruction>(use.getUser());
      if (!before)
        continue;
      if (auto *join = llvm::dyn_cast<llvm::PHINode>(before))
        before = join->getIncomingBlock(use)->getTerminator();
      if (!chosen)
        chosen = new llvm::GlobalVariable(module, ifunc.getType(), /*isConstant=*/true,
                                          Global::PrivateLinkage, &ifunc, ".chosen");
      use.set(llvm::IRBuilder<>(before).CreateLoad(ifunc.getType(), chosen, /*isVolatile=*/true));
    }
  }
}

} // namespace

Global::LinkageTypes definitionLinkage(Unit &unit, clang::GlobalDecl decl) {
  const auto *value = llvm::cast<clang::ValueDecl>(decl.getDecl());
  // Another compiler's copy of such a lambda would take its arguments in some other way.
  if (unit.module.model.target().isX86() && llvm::isa<clang::CXXMethodDecl>(value) &&
      isThisCallWithoutThis(unit, prototypeOf(unit, decl)))
    return Global::InternalLinkage;
  // MSVC has no symbol for an inheriting constructor that ours could be merged with.
  const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(value);
  if (constructor && constructor->isInheritingConstructor() && unit.isMicrosoft())
    return Global::InternalLinkage;
  return languageLinkage(unit, value);
}

Global::VisibilityTypes toLlvmVisibility(clang::Visibility visibility) {
  return visibility == clang::HiddenVisibility      ? Global::HiddenVisibility
         : visibility == clang::ProtectedVisibility ? Global::ProtectedVisibility
                                                    : Global::DefaultVisibility;
}

void applyVisibility(Unit &unit, Global &global, const clang::NamedDecl *decl) {
  global.setDLLStorageClass(Global::DefaultStorageClass);
  if (global.hasLocalLinkage())
    return;
  const bool isElsewhere = global.isDeclarationForLinker();
  if (isElsewhere ? decl->hasAttr<clang::DLLImportAttr>() : decl->hasAttr<clang::DLLExportAttr>()) {
    global.setDLLStorageClass(isElsewhere ? Global::DLLImportStorageClass
                                          : Global::DLLExportStorageClass);
    return;
  }
  // -fvisibility speaks only of what this unit defines.
  const clang::LinkageInfo info = decl->getLinkageAndVisibility();
  if (!isElsewhere || info.isVisibilityExplicit() || unit.language.SetVisibilityForExternDecls)
    global.setVisibility(toLlvmVisibility(info.getVisibility()));
}

void applyDeclarationLinkage(Unit &unit, Global &global, const clang::ValueDecl *decl) {
  // One strong reference makes the symbol strong, whatever weak references there are.
  global.setLinkage(decl->isExternallyVisible() && decl->isWeak() ? Global::ExternalWeakLinkage
                                                                  : Global::ExternalLinkage);
  applyVisibility(unit, global, decl);
  // Under the medium code model, a section's name says whether its variables are far away.
  auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
  if (const auto *section = variable ? decl->getAttr<clang::SectionAttr>() : nullptr)
    variable->setSection(section->getName());
}

void addComdatIfMergeable(Unit &unit, llvm::GlobalObject &global) {
  if (!global.hasComdat() && (global.hasLinkOnceLinkage() || global.hasWeakODRLinkage()))
    global.setComdat(unit.module.ir.getOrInsertComdat(global.getName()));
}

bool isKeptByOptions(const Unit &unit, const clang::Decl *decl) {
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl);
  return variable && (unit.options.KeepPersistentStorageVariables ||
                      (unit.options.KeepStaticConsts && variable->getType().isConstQualified()));
}

void applySymbolAttributes(Unit &unit, llvm::GlobalObject &global, const clang::NamedDecl *decl) {
  applyVisibility(unit, global, decl);
  addComdatIfMergeable(unit, global);
  if (const auto *segment = decl->getAttr<clang::CodeSegAttr>())
    global.setSection(segment->getName());
  else if (const auto *section = decl->getAttr<clang::SectionAttr>())
    global.setSection(section->getName());
  else if (const auto *text = decl->getAttr<clang::PragmaClangTextSectionAttr>())
    global.setSection(text->getName());
  if (global.isDeclarationForLinker())
    return;
  noteAnnotations(unit, global, decl);
  if (decl->hasAttr<clang::UsedAttr>() || isAliasedByPlainName(unit, decl))
    offerPlainName(unit, global, decl);
  if (decl->hasAttr<clang::RetainAttr>())
    emit::markUsed(unit.module, &global);
  else if (decl->hasAttr<clang::UsedAttr>() || isKeptByOptions(unit, decl))
    emit::markUsedByCompiler(unit.module, &global);
}

void markLocalSymbols(Unit &unit) {
  const bool isCoff = unit.module.ir.getTargetTriple().isOSBinFormatCOFF();
  if (!isCoff && unit.module.ir.getTargetTriple().isX86_32() &&
      unit.options.RelocationModel != llvm::Reloc::Static)
    reachIfuncsThroughData(unit.module.ir);
  for (Global &global : unit.module.ir.global_values()) {
    if (global.getName().starts_with("llvm."))
      continue;
    global.setDSOLocal(global.isImplicitDSOLocal() ||
                       (isCoff
                            ? !global.hasDLLImportStorageClass() && !global.hasExternalWeakLinkage()
                            : resolvesLocallyOnElf(unit, global)));
  }
}

} // namespace tenon::lower
