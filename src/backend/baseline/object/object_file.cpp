// A relocatable ELF file for x86-64, while it is being made.
#include "backend/baseline/object/object_file.h"

namespace tenon::backend::baseline {

uint64_t Section::allocate(uint64_t count, llvm::Align align) {
  alignment = std::max(alignment, align);
  const uint64_t offset = llvm::alignTo(size(), align);
  if (holdsBytes())
    bytes.addZeros(offset + count - bytes.size());
  else
    zeroCount = offset + count;
  return offset;
}

Section &ObjectFile::addSection(const SectionKind &kind, Group *group, Symbol *namesake) {
  Section &section = sections_.emplace_back(Section{kind, group, namesake});
  section.start = {.name = {}, .section = &section, .type = elf::STT_SECTION, .isPrivate = true};
  if (group)
    group->members.push_back(&section);
  return section;
}

} // namespace tenon::backend::baseline
