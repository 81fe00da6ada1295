// A relocatable ELF file for x86-64, while it is being made.
#pragma once

#include "backend/baseline/object/bytes.h"

#include "llvm/BinaryFormat/ELF.h"

#include <deque>

namespace llvm {
class raw_ostream;
}

namespace tenon::backend::baseline {

namespace elf = llvm::ELF;

struct Section;

struct Symbol {
  llvm::StringRef name;
  /// Null while it is undefined.
  Section *section = nullptr;
  /// Its offset in the section, or the alignment of a common symbol.
  uint64_t value = 0;
  uint64_t size = 0;
  uint8_t binding = elf::STB_LOCAL;
  uint8_t type = elf::STT_NOTYPE;
  uint8_t visibility = elf::STV_DEFAULT;
  bool isCommon = false;
  /// It stays out of the symbol table if its section and an offset can stand for it.
  bool isPrivate = false;
  /// It is in the symbol table even if it is private or undefined.
  bool isNeeded = false;
  /// The writer gives these.
  uint32_t index = 0;
  uint32_t nameOffset = 0;
};

struct Relocation {
  uint64_t offset;
  Symbol *symbol;
  int64_t addend;
  uint32_t type;
};

/// A COMDAT: sections that the linker keeps or discards together.
struct Group {
  Symbol *signature;
  llvm::SmallVector<Section *, 2> members = {};
};

struct SectionKind {
  llvm::StringRef name;
  uint64_t flags = 0;
  uint32_t type = elf::SHT_PROGBITS;
  uint32_t entrySize = 0;
};

struct Section {
  SectionKind kind;
  Group *group = nullptr;
  /// If there is one, the section's name goes on with a dot and this symbol's name.
  Symbol *namesake = nullptr;
  llvm::Align alignment = {};
  Bytes bytes = {};
  /// The size of a section that takes no room in the file.
  uint64_t zeroCount = 0;
  llvm::SmallVector<Relocation, 0> relocations = {};
  Symbol start = {};
  /// The writer gives this.
  uint32_t index = 0;

  bool holdsBytes() const { return kind.type != elf::SHT_NOBITS; }
  uint64_t size() const { return holdsBytes() ? bytes.size() : zeroCount; }

  /// Adds `count` zeros at an aligned offset, which it returns.
  uint64_t allocate(uint64_t count, llvm::Align align);

  /// Adds a field of four bytes for the linker to fill in.
  void addReference(uint32_t type, Symbol &target, int64_t addend) {
    relocations.push_back({bytes.size(), &target, addend, type});
    bytes.add32(0);
  }
  void addAddress(Symbol &target, int64_t addend = 0) {
    addReference(elf::R_X86_64_64, target, addend);
    bytes.add32(0);
  }
};

class ObjectFile {
public:
  Symbol &addSymbol(const Symbol &symbol) { return symbols_.emplace_back(symbol); }
  Group &addGroup(Symbol &signature) { return groups_.emplace_back(Group{&signature}); }
  Section &addSection(const SectionKind &kind, Group *group = nullptr, Symbol *namesake = nullptr);

  /// Lists the symbols whose addresses matter, so that a linker may fold the sections of others.
  void listSignificant(std::vector<Symbol *> symbols) { significant_ = std::move(symbols); }

  /// `sourceName` is for the symbol that names the file. The object is spent afterwards.
  void write(llvm::StringRef sourceName, llvm::raw_ostream &stream);

private:
  friend class ElfWriter;

  std::deque<Symbol> symbols_;
  std::deque<Group> groups_;
  std::deque<Section> sections_;
  std::optional<std::vector<Symbol *>> significant_;
};

} // namespace tenon::backend::baseline
