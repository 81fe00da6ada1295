// Defines what a module has beside its functions.
#include "backend/baseline/unit/globals.h"

#include "backend/baseline/unit/constants.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/FormatVariadic.h"

namespace tenon::backend::baseline {
namespace {

/// An image is built in memory. LLVM writes the zeros of a larger one without holding them.
constexpr uint64_t largestImage = uint64_t{16} << 20;

void defineVariable(Unit &unit, SectionChooser &chooser, const llvm::GlobalVariable &variable) {
  Symbol &symbol = unit.symbolOf(variable);
  const llvm::Align alignment = unit.layout.getPreferredAlign(&variable);
  symbol.size = unit.layout.getTypeAllocSize(variable.getValueType());
  if (variable.hasCommonLinkage()) {
    if (variable.isThreadLocal())
      unit.refuse("a common thread-local variable");
    symbol.isCommon = true;
    symbol.value = alignment.value();
    symbol.size = std::max<uint64_t>(symbol.size, 1);
    return;
  }
  Section &section = chooser.sectionFor(variable);
  if (section.holdsBytes() && symbol.size + alignment.value() > largestImage)
    return unit.refuse("an initialised variable as large as '" + variable.getName() + "'");
  symbol.section = &section;
  // Where it costs nothing in the file, an empty variable gets an address of its own.
  symbol.value = section.allocate(
      section.holdsBytes() ? symbol.size : std::max<uint64_t>(symbol.size, 1), alignment);
  if (section.holdsBytes())
    writeImage(unit, section, symbol.value, *variable.getInitializer());
}

/// Each entry has a priority, a function, and perhaps a global whose COMDAT it belongs to.
void listStartUpFunctions(Unit &unit, const llvm::GlobalVariable &list, SectionKind kind) {
  constexpr uint64_t defaultPriority = 65535;
  const llvm::StringRef family = kind.name;
  for (const llvm::Value *operand : list.getInitializer()->operands()) {
    const auto &entry = *llvm::cast<llvm::Constant>(operand);
    const auto *priority = llvm::dyn_cast<llvm::ConstantInt>(entry.getAggregateElement(0U));
    const llvm::Constant &function = *entry.getAggregateElement(1);
    const llvm::Constant &key = *entry.getAggregateElement(2);
    const auto *owner = llvm::dyn_cast<llvm::GlobalObject>(&key);
    if (!priority || function.isNullValue() ||
        !(key.isNullValue() || (owner && owner->hasComdat())))
      return unit.refuse("an entry of '" + list.getName() + "'");
    const uint64_t rank = priority->getLimitedValue(defaultPriority);
    const std::string name =
        rank == defaultPriority ? family.str() : llvm::formatv("{0}.{1}", family, rank).str();
    kind.name = name;
    Section &section = unit.sharedSection(kind, owner ? unit.groupOf(*owner) : nullptr);
    writeImage(unit, section, section.allocate(8, llvm::Align(8)), function);
  }
}

void defineSpecial(Unit &unit, const llvm::GlobalVariable &variable) {
  const llvm::StringRef name = variable.getName();
  if (name == "llvm.global_ctors")
    listStartUpFunctions(unit, variable, {".init_array", sections::writable, elf::SHT_INIT_ARRAY});
  else if (name == "llvm.global_dtors")
    listStartUpFunctions(unit, variable, {".fini_array", sections::writable, elf::SHT_FINI_ARRAY});
  else if (name != "llvm.used" && name != "llvm.compiler.used")
    unit.refuse("the variable '" + name + "'");
}

void defineAlias(Unit &unit, const llvm::GlobalValue &alias, const llvm::Constant *target) {
  while (const auto *next = llvm::dyn_cast<llvm::GlobalAlias>(target))
    target = next->getAliasee();
  const std::optional<LinkTimeValue> place =
      llvm::isa<llvm::GlobalObject>(target) ? LinkTimeValue{target} : evaluate(unit, *target);
  const Symbol *original =
      place && llvm::isa_and_present<llvm::Function, llvm::GlobalVariable>(place->base)
          ? &symbolOfBase(unit, *place->base)
          : nullptr;
  if (!original || !original->section || alias.hasAvailableExternallyLinkage())
    return unit.refuse("the alias '" + alias.getName() + "'");
  Symbol &symbol = unit.symbolOf(alias);
  symbol.section = original->section;
  symbol.value = original->value + place->offset;
  symbol.size = original->size;
  if (symbol.type == elf::STT_OBJECT || symbol.type == elf::STT_TLS)
    symbol.type = original->type;
  if (original->isPrivate && alias.getValueType()->isSized())
    symbol.size = unit.layout.getTypeAllocSize(alias.getValueType());
}

/// The only assembly that is known is `.globl NAME`, by which a header makes programs link a part
/// of its library.
void readFileScopeAssembly(Unit &unit) {
  for (llvm::StringRef line : llvm::split(unit.module.getModuleInlineAsm(), '\n')) {
    line = line.trim();
    if (line.empty())
      continue;
    const auto isInName = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
    if (!line.consume_front(".globl ") || !llvm::all_of(line, isInName) ||
        llvm::isDigit(line.front()) || unit.module.getNamedValue(line))
      return unit.refuse("assembly at file scope");
    unit.runtimeSymbol(line).isNeeded = true;
  }
}

void addTexts(Unit &unit, const llvm::NamedMDNode &list, const SectionKind &kind) {
  Bytes &bytes = unit.sharedSection(kind).bytes;
  if (kind.type == elf::SHT_PROGBITS)
    bytes.add8(0);
  for (const llvm::MDNode *entry : list.operands())
    bytes.addString(llvm::cast<llvm::MDString>(entry->getOperand(0))->getString());
}

void addNamedMetadata(Unit &unit, const llvm::NamedMDNode &list) {
  const llvm::StringRef name = list.getName();
  if (name == "llvm.ident") {
    addTexts(unit, list, sections::notes(".comment"));
  } else if (name == "llvm.commandline") {
    addTexts(unit, list, sections::notes(".GCC.command.line"));
  } else if (name == "llvm.dependent-libraries") {
    SectionKind kind = sections::notes(".deplibs");
    kind.type = elf::SHT_LLVM_DEPENDENT_LIBRARIES;
    addTexts(unit, list, kind);
  } else if (name != "llvm.module.flags" && name != "llvm.dbg.cu" && name != "llvm.errno.tbaa") {
    unit.refuse("the metadata '" + name + "'");
  }
}

void addControlFlowNote(Unit &unit) {
  const uint32_t features =
      (unit.marksBranchTargets ? uint32_t{elf::GNU_PROPERTY_X86_FEATURE_1_IBT} : 0) |
      (unit.module.getModuleFlag("cf-protection-return")
           ? uint32_t{elf::GNU_PROPERTY_X86_FEATURE_1_SHSTK}
           : 0);
  if (features == 0)
    return;
  Section &note = unit.sharedSection({".note.gnu.property", elf::SHF_ALLOC, elf::SHT_NOTE});
  note.alignment = llvm::Align(8);
  constexpr uint32_t nameSize = 4, propertySize = 16;
  for (const uint32_t word : {nameSize, propertySize, uint32_t{elf::NT_GNU_PROPERTY_TYPE_0}})
    note.bytes.add32(word);
  note.bytes.addString("GNU");
  note.bytes.add32(elf::GNU_PROPERTY_X86_FEATURE_1_AND);
  note.bytes.add32(sizeof features);
  note.bytes.add32(features);
  note.bytes.padTo(note.alignment);
}

void listSignificantAddresses(Unit &unit) {
  std::vector<Symbol *> symbols;
  for (const llvm::GlobalValue &global : unit.module.global_values())
    if (!global.use_empty() && !global.isThreadLocal() && !global.hasAtLeastLocalUnnamedAddr() &&
        !global.getName().starts_with("llvm."))
      symbols.push_back(&unit.symbolOf(global));
  unit.object.listSignificant(std::move(symbols));
}

} // namespace

void defineGlobals(Unit &unit, SectionChooser &chooser) {
  for (const llvm::GlobalVariable &variable : unit.module.globals()) {
    if (variable.isDeclarationForLinker() || variable.getSection() == "llvm.metadata")
      continue;
    if (variable.getName().starts_with("llvm.") || variable.hasAppendingLinkage())
      defineSpecial(unit, variable);
    else
      defineVariable(unit, chooser, variable);
  }
  for (const llvm::GlobalAlias &alias : unit.module.aliases())
    defineAlias(unit, alias, alias.getAliasee());
  for (const llvm::GlobalIFunc &chosen : unit.module.ifuncs())
    defineAlias(unit, chosen, chosen.getResolver());
  readFileScopeAssembly(unit);
  unit.defineLocalTwins();
}

void addNotes(Unit &unit) {
  for (const llvm::NamedMDNode &list : unit.module.named_metadata())
    addNamedMetadata(unit, list);
  // Without this section the stack would be executable.
  unit.sharedSection({".note.GNU-stack"});
  addControlFlowNote(unit);
  if (unit.settings.listsSignificantAddresses)
    listSignificantAddresses(unit);
}

} // namespace tenon::backend::baseline
