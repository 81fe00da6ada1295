// Which section each function and variable goes in.
#pragma once

#include "backend/baseline/unit/unit.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace tenon::backend::baseline {

namespace sections {
constexpr uint64_t writable = elf::SHF_ALLOC | elf::SHF_WRITE;
constexpr SectionKind text{".text", elf::SHF_ALLOC | elf::SHF_EXECINSTR};
constexpr SectionKind constants{".rodata", elf::SHF_ALLOC};
constexpr SectionKind data{".data", writable};
constexpr SectionKind zeros{".bss", writable, elf::SHT_NOBITS};
/// Strings that the linker may merge, and that the program does not load.
constexpr SectionKind notes(llvm::StringRef name) {
  return {name, elf::SHF_MERGE | elf::SHF_STRINGS, elf::SHT_PROGBITS, 1};
}
} // namespace sections

class SectionChooser {
public:
  explicit SectionChooser(Unit &unit);

  Section &sectionFor(const llvm::Function &function);
  Section &sectionFor(const llvm::GlobalVariable &variable);

private:
  Section &choose(const llvm::GlobalObject &global, SectionKind kind, bool isSeparate);
  Section &namedSection(const llvm::GlobalObject &global, SectionKind kind);

  Unit &unit_;
  /// What the linker must keep even if nothing refers to it.
  llvm::SmallPtrSet<const llvm::GlobalValue *, 8> retained_;
  llvm::StringMap<uint64_t> flagsOfNamed_;
};

/// Where a constant goes that is not to be changed once the program has been loaded.
SectionKind readOnlyKindFor(const Unit &unit, const llvm::Constant &value);

/// A section for the tables of the function in `code`, which the linker drops along with it.
Section &companionSection(Unit &unit, const Section &code, const SectionKind &kind);

} // namespace tenon::backend::baseline
