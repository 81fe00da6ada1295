// The macros of a unit: `.debug_macro`, or before DWARF 5 `.debug_macinfo`.
#include "backend/baseline/dwarf/macros.h"

#include "backend/baseline/unit/sections.h"

namespace tenon::backend::baseline {
namespace {

/// Version 5 can keep the text where the linker merges it with that of other units.
void addMacro(Description &description, Section &section, const llvm::DIMacro &macro) {
  const bool isShared = description.version >= 5;
  const bool defines = macro.getMacinfoType() == dwarf::DW_MACINFO_define;
  const uint8_t sharedKind = defines ? dwarf::DW_MACRO_define_strp : dwarf::DW_MACRO_undef_strp;
  section.bytes.add8(isShared ? sharedKind : macro.getMacinfoType());
  section.bytes.addUleb(macro.getLine());
  Section &text =
      isShared ? description.unit.sharedSection(sections::notes(".debug_str")) : section;
  if (isShared)
    section.addReference(elf::R_X86_64_32, text.start, static_cast<int64_t>(text.size()));
  text.bytes.add(macro.getName());
  if (defines)
    text.bytes.add8(' ');
  text.bytes.addString(macro.getValue());
}

/// Both versions begin and end a file alike.
void addMacroList(Description &description, Section &section, llvm::DIMacroNodeArray nodes) {
  for (const llvm::DIMacroNode *node : nodes) {
    const auto *file = llvm::dyn_cast<llvm::DIMacroFile>(node);
    if (!file) {
      addMacro(description, section, *llvm::cast<llvm::DIMacro>(node));
      continue;
    }
    section.bytes.add8(dwarf::DW_MACRO_start_file);
    section.bytes.addUleb(file->getLine());
    section.bytes.addUleb(description.lines.numberOf(file->getFile()));
    addMacroList(description, section, file->getElements());
    section.bytes.add8(dwarf::DW_MACRO_end_file);
  }
}

} // namespace

void describeMacros(Description &description, Attributes &unitAttributes) {
  if (description.source.getMacros().empty())
    return;
  const bool hasHeader = description.version >= 5;
  Section &section =
      description.unit.sharedSection({hasHeader ? ".debug_macro" : ".debug_macinfo"});
  if (hasHeader) {
    constexpr uint8_t namesLineTable = 2;
    section.bytes.add16(description.version);
    section.bytes.add8(namesLineTable);
    section.addReference(elf::R_X86_64_32, description.unit.sharedSection({".debug_line"}).start,
                         0);
  }
  addMacroList(description, section, description.source.getMacros());
  section.bytes.add8(0);
  unitAttributes.sectionOffset(hasHeader ? dwarf::DW_AT_macros : dwarf::DW_AT_macro_info, section,
                               0);
}

} // namespace tenon::backend::baseline
