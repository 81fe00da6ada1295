// One module on its way to an object file: its symbols and sections, and whether it was refused.
#include "backend/baseline/unit/unit.h"

#include "llvm/IR/Constants.h"

namespace tenon::backend::baseline {
namespace {

uint8_t bindingOf(const llvm::GlobalValue &global) {
  if (global.hasLocalLinkage())
    return elf::STB_LOCAL;
  return global.hasLinkOnceLinkage() || global.hasWeakLinkage() || global.hasExternalWeakLinkage()
             ? elf::STB_WEAK
             : elf::STB_GLOBAL;
}

uint8_t symbolTypeOf(const llvm::GlobalValue &global) {
  if (global.isThreadLocal())
    return elf::STT_TLS;
  if (global.isDeclarationForLinker())
    return elf::STT_NOTYPE;
  if (llvm::isa<llvm::GlobalIFunc>(global))
    return elf::STT_GNU_IFUNC;
  return global.getValueType()->isFunctionTy() ? elf::STT_FUNC : elf::STT_OBJECT;
}

uint8_t visibilityOf(const llvm::GlobalValue &global) {
  if (global.hasHiddenVisibility())
    return elf::STV_HIDDEN;
  return global.hasProtectedVisibility() ? elf::STV_PROTECTED : elf::STV_DEFAULT;
}

} // namespace

Unit::Unit(llvm::Module &module, const Settings &settings)
    : module(module), layout(module.getDataLayout()), settings(settings),
      marksBranchTargets(module.getModuleFlag("cf-protection-branch") != nullptr),
      avoidsPlt(module.getRtLibUseGOT()),
      isSharedLibrary_(settings.isPositionIndependent &&
                       module.getPIELevel() == llvm::PIELevel::Default) {
  symbols_.reserve(module.size() + module.global_size());
}

void Unit::refuse(const llvm::Twine &what) {
  if (!refusal)
    refusal = {what.str()};
}

void Unit::refuse(const llvm::Twine &what, const llvm::Type &type) {
  std::string spelling;
  llvm::raw_string_ostream(spelling) << type;
  refuse(what + " '" + spelling + "'");
}

Symbol &Unit::makeSymbol(const llvm::GlobalValue &global) {
  const llvm::StringRef name = global.getName();
  // The assembler gives these a meaning of its own.
  if (name.starts_with("\01") || name.starts_with(".L") || name.contains('\0') ||
      (name.empty() && !global.hasLocalLinkage()))
    refuse("the name of the symbol '" + name + "'");
  // Linkers drop a local symbol that has no name, and keep it otherwise.
  const bool isNameless =
      global.hasPrivateLinkage() && global.hasGlobalUnnamedAddr() && !global.hasComdat();
  return object.addSymbol({.name = isNameless ? "" : name,
                           .binding = bindingOf(global),
                           .type = symbolTypeOf(global),
                           .visibility = visibilityOf(global),
                           .isPrivate = global.hasPrivateLinkage()});
}

Symbol &Unit::symbolOf(const llvm::GlobalValue &global) {
  Symbol *&symbol = symbols_[&global];
  if (!symbol)
    symbol = &makeSymbol(global);
  return *symbol;
}

Symbol &Unit::symbolOf(const llvm::BasicBlock &block) {
  Symbol *&symbol = symbols_[&block];
  if (!symbol)
    symbol = &addPrivateSymbol();
  return *symbol;
}

Symbol &Unit::addPrivateSymbol(Section *section, uint64_t offset) {
  return object.addSymbol({.name = {}, .section = section, .value = offset, .isPrivate = true});
}

Symbol &Unit::runtimeSymbol(llvm::StringRef name) {
  auto &entry = *runtimeSymbols_.try_emplace(name).first;
  if (!entry.second) {
    const llvm::GlobalValue *named = module.getNamedValue(name);
    entry.second = named && !named->hasPrivateLinkage()
                       ? &symbolOf(*named)
                       : &object.addSymbol({.name = entry.first(), .binding = elf::STB_GLOBAL});
  }
  return *entry.second;
}

Symbol *Unit::directSymbolOf(const llvm::GlobalValue &global) {
  // A weak symbol that nothing defines is at zero, which may be out of reach.
  if (!global.isDSOLocal() || global.hasExternalWeakLinkage())
    return nullptr;
  Symbol &symbol = symbolOf(global);
  if (!isSharedLibrary_ || !global.canBenefitFromLocalAlias())
    return &symbol;
  // The linker takes an exported symbol to be replaceable, so the code names a local one.
  Symbol *&twin = localTwins_[&symbol];
  if (!twin)
    twin = &addPrivateSymbol();
  return twin;
}

void Unit::defineLocalTwins() {
  for (const auto &[symbol, twin] : localTwins_) {
    twin->section = symbol->section;
    twin->value = symbol->value;
  }
}

Group *Unit::groupOf(const llvm::GlobalObject &global) {
  const llvm::Comdat *comdat = global.getComdat();
  if (!comdat)
    return nullptr;
  Group *&group = groups_[comdat];
  if (group)
    return group;
  const llvm::StringRef name = comdat->getName();
  const llvm::GlobalValue *named = global.getName() == name ? &global : module.getNamedValue(name);
  if (comdat->getSelectionKind() != llvm::Comdat::Any || (named && named->hasPrivateLinkage()))
    refuse("the kind of the COMDAT '" + name + "'");
  group = &object.addGroup(named ? symbolOf(*named) : object.addSymbol({.name = name}));
  return group;
}

Section &Unit::sharedSection(const SectionKind &kind, Group *group) {
  const auto known = sharedSections_.find({kind.name, kind.flags, group});
  if (known != sharedSections_.end())
    return *known->second;
  SectionKind kept = kind;
  kept.name = keep(kind.name);
  Section &section = object.addSection(kept, group);
  sharedSections_[{kept.name, kept.flags, group}] = &section;
  return section;
}

} // namespace tenon::backend::baseline
