// Which section each function and variable goes in.
#include "backend/baseline/unit/sections.h"

#include "llvm/IR/Constants.h"

namespace tenon::backend::baseline {
namespace {

bool isAllZeros(const llvm::Constant &value) {
  if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value))
    return true;
  return llvm::isa<llvm::ConstantAggregate>(value) &&
         llvm::all_of(value.operands(), [](const llvm::Value *part) {
           return isAllZeros(*llvm::cast<llvm::Constant>(part));
         });
}

/// The linker splits such a section at each null character, and keeps no alignment beyond theirs.
std::optional<SectionKind> stringKindOf(const Unit &unit, const llvm::GlobalVariable &variable) {
  const auto *text = llvm::dyn_cast<llvm::ConstantDataArray>(variable.getInitializer());
  if (!variable.hasGlobalUnnamedAddr() || variable.hasComdat() || variable.hasSection() || !text ||
      !text->isCString() || unit.layout.getPreferredAlign(&variable) != 1)
    return std::nullopt;
  SectionKind kind = sections::notes(".rodata.str1.1");
  kind.flags |= elf::SHF_ALLOC;
  return kind;
}

SectionKind usualKindOf(const Unit &unit, const llvm::GlobalVariable &variable) {
  const llvm::Constant &value = *variable.getInitializer();
  const bool takesNoRoom = unit.settings.putsZerosInBss && !variable.isConstant() &&
                           !variable.hasSection() && isAllZeros(value);
  if (variable.isThreadLocal())
    return takesNoRoom ? SectionKind{".tbss", sections::writable | elf::SHF_TLS, elf::SHT_NOBITS}
                       : SectionKind{".tdata", sections::writable | elf::SHF_TLS};
  if (variable.isConstant())
    return readOnlyKindFor(unit, value);
  return takesNoRoom ? sections::zeros : sections::data;
}

bool isInFamily(llvm::StringRef name, llvm::StringRef family) {
  return name.consume_front(family) && (name.empty() || name.front() == '.');
}

/// Names that begin with a dot are reserved, and many decide the section's type and flags.
std::optional<uint32_t> typeOfNamed(llvm::StringRef name, const SectionKind &kind) {
  static constexpr std::pair<llvm::StringRef, uint32_t> tables[] = {
      {".init_array", elf::SHT_INIT_ARRAY},
      {".fini_array", elf::SHT_FINI_ARRAY},
      {".preinit_array", elf::SHT_PREINIT_ARRAY}};
  for (const auto &[family, type] : tables)
    if (isInFamily(name, family))
      return type;
  if (!name.starts_with(".") || isInFamily(name, kind.name))
    return elf::SHT_PROGBITS;
  return std::nullopt;
}

} // namespace

SectionChooser::SectionChooser(Unit &unit) : unit_(unit) {
  llvm::SmallVector<llvm::GlobalValue *> used;
  llvm::collectUsedGlobalVariables(unit.module, used, /*CompilerUsed=*/false);
  retained_.insert_range(used);
}

Section &SectionChooser::namedSection(const llvm::GlobalObject &global, SectionKind kind) {
  const llvm::StringRef name = global.getSection();
  const std::optional<uint32_t> type = typeOfNamed(name, kind);
  const uint64_t use = kind.flags & ~uint64_t{elf::SHF_GNU_RETAIN};
  if (!type || flagsOfNamed_.try_emplace(name, use).first->second != use)
    unit_.refuse("this use of the section '" + name + "'");
  return unit_.sharedSection({name, kind.flags, type.value_or(kind.type)}, unit_.groupOf(global));
}

Section &SectionChooser::choose(const llvm::GlobalObject &global, SectionKind kind,
                                bool isSeparate) {
  const bool isRetained = retained_.contains(&global);
  if (isRetained)
    kind.flags |= elf::SHF_GNU_RETAIN;
  if (global.hasSection())
    return namedSection(global, kind);
  if (isSeparate || isRetained || global.hasComdat())
    return unit_.object.addSection(kind, unit_.groupOf(global), &unit_.symbolOf(global));
  return unit_.sharedSection(kind);
}

Section &SectionChooser::sectionFor(const llvm::Function &function) {
  return choose(function, sections::text, unit_.settings.separatesFunctions);
}

Section &SectionChooser::sectionFor(const llvm::GlobalVariable &variable) {
  if (const std::optional<SectionKind> kind = stringKindOf(unit_, variable))
    return choose(variable, *kind, /*isSeparate=*/false);
  return choose(variable, usualKindOf(unit_, variable), unit_.settings.separatesData);
}

SectionKind readOnlyKindFor(const Unit &unit, const llvm::Constant &value) {
  return unit.settings.isPositionIndependent && value.needsDynamicRelocation()
             ? SectionKind{".data.rel.ro", sections::writable}
             : sections::constants;
}

Section &companionSection(Unit &unit, const Section &code, const SectionKind &kind) {
  return code.namesake ? unit.object.addSection(kind, code.group, code.namesake)
                       : unit.sharedSection(kind, code.group);
}

} // namespace tenon::backend::baseline
