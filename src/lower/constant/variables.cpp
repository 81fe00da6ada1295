// Variables with static or thread storage, whose addresses and first values are constants.
#include "lower/constant/variables.h"

#include "emit/core/module/symbols.h"
#include "lower/constant/constant.h"
#include "lower/symbols/aliases.h"
#include "lower/symbols/functions.h"
#include "lower/symbols/linkage.h"
#include "lower/symbols/names.h"
#include "lower/symbols/queue.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/ValueHandle.h"

namespace tenon::lower {
namespace {

struct VariableSymbols {
  llvm::DenseMap<const clang::VarDecl *, llvm::WeakTrackingVH> addresses;
  llvm::DenseMap<const clang::VarDecl *, DefinedVariable> definitions;
  /// Static locals that hold addresses of labels in the function being defined.
  llvm::SmallVector<const clang::VarDecl *, 0> labelTables;
  llvm::StringSet<> executableSections;
};

llvm::GlobalValue::ThreadLocalMode threadLocalMode(Unit &unit, const clang::VarDecl *variable) {
  using Global = llvm::GlobalValue;
  if (!variable->getTLSKind())
    return Global::NotThreadLocal;
  // In the order of CodeGenOptions::TLSModel.
  static constexpr Global::ThreadLocalMode modes[] = {
      Global::GeneralDynamicTLSModel, Global::LocalDynamicTLSModel, Global::InitialExecTLSModel,
      Global::LocalExecTLSModel};
  const auto *attribute = variable->getAttr<clang::TLSModelAttr>();
  return llvm::StringSwitch<Global::ThreadLocalMode>(attribute ? attribute->getModel() : "")
      .Case("global-dynamic", modes[0])
      .Case("local-dynamic", modes[1])
      .Case("initial-exec", modes[2])
      .Case("local-exec", modes[3])
      .Default(modes[unit.options.getDefaultTLSModel()]);
}

llvm::GlobalVariable *createVariable(Unit &unit, const clang::VarDecl *variable) {
  clang::QualType type = variable->getType();
  auto *global = new llvm::GlobalVariable(
      unit.module.ir, memoryType(unit, type),
      type.isConstantStorage(unit.ast, /*ExcludeCtor=*/false, /*ExcludeDtor=*/false),
      llvm::GlobalValue::ExternalLinkage, nullptr, symbolName(unit, variable), nullptr,
      threadLocalMode(unit, variable), unit.ast.getTargetAddressSpace(type.getAddressSpace()));
  global->setAlignment(unit.ast.getDeclAlign(variable).getAsAlign());
  if (const auto *model = variable->getAttr<clang::CodeModelAttr>())
    global->setCodeModel(model->getModel());
  return global;
}

llvm::GlobalValue *declareVariable(Unit &unit, const clang::VarDecl *variable) {
  llvm::GlobalValue *global = unit.module.ir.getNamedValue(symbolName(unit, variable));
  if (!global)
    global = createVariable(unit, variable);
  if (global->isDeclaration())
    applyDeclarationLinkage(unit, *global, variable);
  return global;
}

/// A static local is initialised by its function, which must therefore be emitted.
void requireEnclosingFunction(Unit &unit, const clang::VarDecl *variable) {
  const auto *function =
      llvm::dyn_cast_or_null<clang::FunctionDecl>(variable->getParentFunctionOrMethod());
  if (function && !function->isImmediateFunction() &&
      !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function))
    addressOfFunction(unit, function);
}

llvm::GlobalVariable *claimVariable(Unit &unit, const clang::VarDecl *variable) {
  llvm::GlobalValue *old = unit.module.ir.getNamedValue(symbolName(unit, variable));
  // Static locals that no other unit can name need not have distinct mangled names.
  if (old && old->hasLocalLinkage() && variable->isStaticLocal())
    return createVariable(unit, variable);
  auto *global = llvm::dyn_cast_or_null<llvm::GlobalVariable>(old);
  if (global && global->isDeclaration())
    return global;
  global = createVariable(unit, variable);
  if (old && old->isDeclaration())
    emit::replaceGlobal(old, global);
  else if (old)
    unit.error(variable->getLocation(), "symbol '" + old->getName() + "' is already defined");
  return global;
}

void applyPragmaSections(llvm::GlobalVariable &global, const clang::VarDecl *variable) {
  if (const auto *section = variable->getAttr<clang::PragmaClangBSSSectionAttr>())
    global.addAttribute("bss-section", section->getName());
  if (const auto *section = variable->getAttr<clang::PragmaClangDataSectionAttr>())
    global.addAttribute("data-section", section->getName());
  if (const auto *section = variable->getAttr<clang::PragmaClangRodataSectionAttr>())
    global.addAttribute("rodata-section", section->getName());
  if (const auto *section = variable->getAttr<clang::PragmaClangRelroSectionAttr>())
    global.addAttribute("relro-section", section->getName());
}

bool mentionsLabel(const llvm::Value *value) {
  if (!llvm::isa<llvm::ConstantExpr, llvm::ConstantAggregate>(value))
    return llvm::isa<llvm::BlockAddress>(value);
  return llvm::any_of(llvm::cast<llvm::User>(value)->operand_values(), mentionsLabel);
}

/// The linker must drop the images of automatic variables along with the labels that they hold.
void shareComdat(llvm::Constant &part, llvm::Comdat *comdat) {
  for (llvm::User *user : part.users())
    if (auto *image = llvm::dyn_cast<llvm::GlobalVariable>(user)) {
      if (image->hasPrivateLinkage())
        image->setComdat(comdat);
    } else if (llvm::isa<llvm::ConstantExpr, llvm::ConstantAggregate>(user)) {
      shareComdat(*llvm::cast<llvm::Constant>(user), comdat);
    }
}

/// The flags that `#pragma section` has given to the variable's section, if any.
std::optional<int> declaredSectionFlags(Unit &unit, const clang::VarDecl *variable) {
  const auto *section = variable->getMostRecentDecl()->getAttr<clang::SectionAttr>();
  if (!section)
    return std::nullopt;
  const auto found = unit.ast.SectionInfos.find(section->getName());
  if (found == unit.ast.SectionInfos.end() || found->second.PragmaSectionLocation.isInvalid())
    return std::nullopt;
  return found->second.SectionFlags;
}

/// LLVM has no executable data, but its assembler keeps the flags that a section has first.
void declareExecutableSection(Unit &unit, llvm::StringRef name, int flags) {
  if (!unit.get<VariableSymbols>().executableSections.insert(name).second)
    return;
  const char *access = flags & clang::ASTContext::PSF_Write ? "xw" : "xr";
  unit.module.ir.appendModuleInlineAsm(
      (".section \"" + name + "\",\"" + access + "\"\n.text").str());
}

bool isReadOnly(Unit &unit, const clang::VarDecl *variable, const DefinedVariable &defined) {
  if (defined.needsDynamicInit || defined.global->hasCommonLinkage())
    return false;
  if (const std::optional<int> flags = declaredSectionFlags(unit, variable))
    return !(*flags & clang::ASTContext::PSF_Write);
  return variable->getType()->isReferenceType() ||
         variable->getType().isConstantStorage(
             unit.ast, /*ExcludeCtor=*/true, /*ExcludeDtor=*/!variable->needsDestruction(unit.ast));
}

} // namespace

llvm::Constant *addressOfVariable(Unit &unit, const clang::VarDecl *variable) {
  auto &known = unit.get<VariableSymbols>().addresses;
  const clang::VarDecl *key = variable->getCanonicalDecl();
  if (const auto found = known.find(key); found != known.end() && found->second)
    return llvm::cast<llvm::Constant>(found->second);
  variable = variable->getMostRecentDecl();
  if (variable->isStaticLocal()) {
    requireEnclosingFunction(unit, variable);
    return defineVariable(unit, variable).global;
  }
  llvm::Constant *address = variable->hasAttr<clang::WeakRefAttr>()
                                ? addressOfWeakReference(unit, variable)
                                : declareVariable(unit, variable);
  known[key] = address;
  noteReference(unit, variable);
  return address;
}

DefinedVariable defineVariable(Unit &unit, const clang::VarDecl *variable) {
  auto &symbols = unit.get<VariableSymbols>();
  const clang::VarDecl *key = variable->getCanonicalDecl();
  if (const auto found = symbols.definitions.find(key); found != symbols.definitions.end())
    return found->second;
  // The initialiser may refer to the variable itself.
  llvm::GlobalVariable *global = claimVariable(unit, variable);
  symbols.addresses[key] = global;
  const llvm::GlobalValue::LinkageTypes linkage = definitionLinkage(unit, variable);
  llvm::Constant *image = tryConstantInitializer(unit, variable);
  const DefinedVariable defined{global, image == nullptr};
  symbols.definitions[key] = defined;
  if (!image && (!unit.language.CPlusPlus || variable->hasFlexibleArrayInit(unit.ast)))
    unit.unsupported(variable->getLocation(), "this static initialiser");
  if (!image && llvm::GlobalValue::isAvailableExternallyLinkage(linkage))
    return defined;

  global->replaceInitializer(image ? image : zeroImage(unit, variable->getType()));
  global->setLinkage(linkage);
  global->setConstant(isReadOnly(unit, variable, defined));
  global->setThreadLocalMode(threadLocalMode(unit, variable->getMostRecentDecl()));
  global->setAlignment(std::max(unit.ast.getDeclAlign(variable),
                                unit.ast.getDeclAlign(variable->getMostRecentDecl()))
                           .getAsAlign());
  applyPragmaSections(*global, variable);
  applySymbolAttributes(unit, *global, variable->getMostRecentDecl());
  // As with GCC, the linker may then merge it with an equal constant.
  if (unit.options.MergeAllConstants && global->isConstant() && !global->hasSection() &&
      !global->isWeakForLinker())
    global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  if (const int flags = declaredSectionFlags(unit, variable).value_or(0);
      flags & clang::ASTContext::PSF_Execute && unit.isMicrosoft())
    declareExecutableSection(unit, global->getSection(), flags);
  if (image && variable->isStaticLocal() && mentionsLabel(image))
    symbols.labelTables.push_back(key);
  return defined;
}

void attachLabelTables(Unit &unit, llvm::Function &function) {
  auto &symbols = unit.get<VariableSymbols>();
  for (const clang::VarDecl *variable : std::exchange(symbols.labelTables, {})) {
    llvm::GlobalVariable *table = symbols.definitions.lookup(variable).global;
    table->setDLLStorageClass(llvm::GlobalValue::DefaultStorageClass);
    table->setLinkage(llvm::GlobalValue::InternalLinkage);
    table->setComdat(function.getComdat());
    symbols.definitions.erase(variable);
    symbols.addresses.erase(variable);
  }
  if (function.hasComdat())
    for (const llvm::BasicBlock &block : function)
      if (llvm::BlockAddress *label = llvm::BlockAddress::lookup(&block))
        shareComdat(*label, function.getComdat());
}

} // namespace tenon::lower
