// Writes an object file in ELF's format.
//
// The table of sections has the groups first, since each must come before its members. Then comes
// each section with its relocations right after it, and last the tables of symbols and names.
#include "backend/baseline/object/object_file.h"
#include "base/check.h"

#include "llvm/Object/ELFTypes.h"
#include "llvm/Support/raw_ostream.h"

namespace tenon::backend::baseline {

class ElfWriter {
public:
  explicit ElfWriter(ObjectFile &object) : object_(object) {}

  void write(llvm::StringRef sourceName, llvm::raw_ostream &stream) {
    names_.add8(0);
    numberSections();
    markNeededSymbols();
    parts_.resize(namesIndex_ + 1);
    for (Section &section : object_.sections_)
      describeSection(section);
    listSymbols(sourceName);
    for (auto [number, group] : llvm::enumerate(object_.groups_))
      describeGroup(group, parts_[1 + number]);
    describeSymbolTables();
    writeParts(stream);
  }

private:
  using Format = llvm::object::ELF64LE;

  /// An entry of the table of sections, with what it holds.
  struct Part {
    Format::Shdr header = {};
    const Bytes *contents = nullptr;
    /// Relocations are encoded only as they are written.
    const Section *relocated = nullptr;
  };

  uint32_t addName(llvm::StringRef name) {
    const uint32_t offset = names_.size();
    names_.addString(name);
    return offset;
  }

  void numberSections() {
    uint32_t next = 1 + object_.groups_.size();
    for (Section &section : object_.sections_) {
      section.index = next;
      next += section.relocations.empty() ? 1 : 2;
    }
    if (next > elf::SHN_LORESERVE)
      wideIndicesIndex_ = next++;
    if (object_.significant_)
      significantIndex_ = next++;
    symbolsIndex_ = next++;
    namesIndex_ = next;
  }

  /// The linker moves the pieces of a merged section, and finds thread-local data by its symbol.
  static bool isJustAnOffset(const Symbol &symbol) {
    return symbol.isPrivate && symbol.type != elf::STT_GNU_IFUNC &&
           !(checked(symbol.section, "a private symbol that is used is defined").kind.flags &
             (elf::SHF_MERGE | elf::SHF_TLS));
  }

  void markNeededSymbols() {
    for (Section &section : object_.sections_)
      for (Relocation &relocation : section.relocations) {
        if (isJustAnOffset(*relocation.symbol)) {
          relocation.addend += relocation.symbol->value;
          relocation.symbol = &relocation.symbol->section->start;
        }
        relocation.symbol->isNeeded = true;
      }
    for (const Group &group : object_.groups_)
      group.signature->isNeeded = true;
  }

  static void describe(Part &part, uint32_t name, const SectionKind &kind, const Bytes *contents,
                       uint64_t alignment) {
    part.contents = contents;
    part.header.sh_name = name;
    part.header.sh_type = kind.type;
    part.header.sh_flags = kind.flags;
    part.header.sh_entsize = kind.entrySize;
    part.header.sh_size = contents ? contents->size() : 0;
    part.header.sh_addralign = alignment;
  }

  /// One string, such as ".rela.text.f", ends in the names of two sections and of a symbol.
  void describeSection(Section &section) {
    const uint32_t relocationsName = names_.size();
    if (!section.relocations.empty())
      names_.add(".rela");
    const uint32_t name = names_.size();
    names_.add(section.kind.name);
    if (section.namesake) {
      names_.add8('.');
      section.namesake->nameOffset = names_.size();
      names_.add(section.namesake->name);
    }
    names_.add8(0);

    const uint64_t membership = section.group ? uint64_t{elf::SHF_GROUP} : 0;
    Part &part = parts_[section.index];
    describe(part, name, section.kind, &section.bytes, section.alignment.value());
    part.header.sh_flags |= membership;
    part.header.sh_size = section.size();
    usesGnuExtensions_ |= (section.kind.flags & elf::SHF_GNU_RETAIN) != 0;
    if (section.relocations.empty())
      return;
    Part &table = parts_[section.index + 1];
    describe(table, relocationsName,
             {{}, elf::SHF_INFO_LINK | membership, elf::SHT_RELA, sizeof(Format::Rela)}, nullptr,
             8);
    table.relocated = &section;
    table.header.sh_size = section.relocations.size() * sizeof(Format::Rela);
    table.header.sh_link = symbolsIndex_;
    table.header.sh_info = section.index;
  }

  /// `sectionIndex` is that of a section, and `special` one of the values that stand for none.
  void listSymbol(Symbol &symbol, uint32_t sectionIndex, uint16_t special = elf::SHN_UNDEF) {
    if (symbol.nameOffset == 0 && !symbol.name.empty())
      symbol.nameOffset = addName(symbol.name);
    symbol.index = symbols_.size() / sizeof(Format::Sym);
    const bool isWide = sectionIndex >= elf::SHN_LORESERVE;
    Format::Sym entry = {};
    entry.st_name = symbol.nameOffset;
    entry.setBindingAndType(symbol.binding, symbol.type);
    entry.st_other = symbol.visibility;
    entry.st_shndx = isWide ? uint32_t{elf::SHN_XINDEX} : sectionIndex | special;
    entry.st_value = symbol.value;
    entry.st_size = symbol.size;
    symbols_.addRecord(entry);
    if (wideIndicesIndex_)
      wideIndices_.add32(isWide ? sectionIndex : 0);
    usesGnuExtensions_ |= symbol.type == elf::STT_GNU_IFUNC;
  }

  void listIfWanted(Symbol &symbol) {
    if (symbol.isCommon)
      listSymbol(symbol, 0, elf::SHN_COMMON);
    else if (symbol.isNeeded || (symbol.section && !symbol.isPrivate))
      listSymbol(symbol, symbol.section ? symbol.section->index : 0);
  }

  void listSymbols(llvm::StringRef sourceName) {
    Symbol none;
    Symbol file{.name = sourceName, .type = elf::STT_FILE};
    listSymbol(none, 0);
    listSymbol(file, 0, elf::SHN_ABS);
    // A signature that names nothing else is defined in its group's own section.
    for (auto [number, group] : llvm::enumerate(object_.groups_))
      if (!group.signature->section && group.signature->binding == elf::STB_LOCAL)
        listSymbol(*group.signature, 1 + number);
    for (Section &section : object_.sections_)
      listIfWanted(section.start);
    for (Symbol &symbol : object_.symbols_)
      if (symbol.binding == elf::STB_LOCAL && symbol.index == 0)
        listIfWanted(symbol);
    firstGlobal_ = symbols_.size() / sizeof(Format::Sym);
    for (Symbol &symbol : object_.symbols_)
      if (symbol.binding != elf::STB_LOCAL)
        listIfWanted(symbol);
  }

  void describeGroup(const Group &group, Part &part) {
    Bytes &members = tables_.emplace_back();
    members.add32(elf::GRP_COMDAT);
    for (const Section *member : group.members) {
      members.add32(member->index);
      if (!member->relocations.empty())
        members.add32(member->index + 1);
    }
    if (groupName_ == 0)
      groupName_ = addName(".group");
    describe(part, groupName_, {{}, 0, elf::SHT_GROUP, 4}, &members, 4);
    part.header.sh_link = symbolsIndex_;
    part.header.sh_info = group.signature->index;
  }

  void describeTable(uint32_t index, const SectionKind &kind, const Bytes &contents,
                     uint64_t alignment, uint32_t link) {
    const uint32_t name = addName(kind.name);
    describe(parts_[index], name, kind, &contents, alignment);
    parts_[index].header.sh_link = link;
  }

  void describeSymbolTables() {
    if (wideIndicesIndex_)
      describeTable(wideIndicesIndex_, {".symtab_shndx", 0, elf::SHT_SYMTAB_SHNDX, 4}, wideIndices_,
                    4, symbolsIndex_);
    if (significantIndex_) {
      Bytes &list = tables_.emplace_back();
      for (const Symbol *symbol : *object_.significant_) {
        const Symbol &listed = symbol->index || !symbol->section ? *symbol : symbol->section->start;
        if (listed.index)
          list.addUleb(listed.index);
      }
      describeTable(significantIndex_, {".llvm_addrsig", elf::SHF_EXCLUDE, elf::SHT_LLVM_ADDRSIG},
                    list, 1, symbolsIndex_);
    }
    describeTable(symbolsIndex_, {".symtab", 0, elf::SHT_SYMTAB, sizeof(Format::Sym)}, symbols_, 8,
                  namesIndex_);
    parts_[symbolsIndex_].header.sh_info = firstGlobal_;
    describeTable(namesIndex_, {".strtab", 0, elf::SHT_STRTAB}, names_, 1, 0);
  }

  /// Counts that the header has no room for go in the first entry of the table of sections.
  Format::Ehdr fileHeader(uint64_t tableOffset) {
    Format::Ehdr header = {};
    std::copy_n(elf::ElfMagic, 4, header.e_ident);
    header.e_ident[elf::EI_CLASS] = elf::ELFCLASS64;
    header.e_ident[elf::EI_DATA] = elf::ELFDATA2LSB;
    header.e_ident[elf::EI_VERSION] = elf::EV_CURRENT;
    header.e_ident[elf::EI_OSABI] = usesGnuExtensions_ ? elf::ELFOSABI_GNU : elf::ELFOSABI_NONE;
    header.e_type = elf::ET_REL;
    header.e_machine = elf::EM_X86_64;
    header.e_version = elf::EV_CURRENT;
    header.e_shoff = tableOffset;
    header.e_ehsize = sizeof header;
    header.e_shentsize = sizeof(Format::Shdr);
    if (parts_.size() < elf::SHN_LORESERVE)
      header.e_shnum = parts_.size();
    else
      parts_[0].header.sh_size = parts_.size();
    header.e_shstrndx = namesIndex_ < elf::SHN_LORESERVE ? namesIndex_ : uint32_t{elf::SHN_XINDEX};
    if (header.e_shstrndx == elf::SHN_XINDEX)
      parts_[0].header.sh_link = namesIndex_;
    return header;
  }

  template <typename Record> static void writeRecord(const Record &record, llvm::raw_ostream &out) {
    out.write(reinterpret_cast<const char *>(&record), sizeof record);
  }

  static void writeRelocations(const Section &section, llvm::raw_ostream &stream) {
    for (const Relocation &relocation : section.relocations) {
      Format::Rela entry = {};
      entry.r_offset = relocation.offset;
      entry.setSymbolAndType(relocation.symbol->index, relocation.type, /*IsMips64EL=*/false);
      entry.r_addend = relocation.addend;
      writeRecord(entry, stream);
    }
  }

  static uint64_t sizeInFile(const Part &part) {
    return part.header.sh_type == elf::SHT_NOBITS ? 0 : uint64_t{part.header.sh_size};
  }

  void writeParts(llvm::raw_ostream &stream) {
    uint64_t end = sizeof(Format::Ehdr);
    for (Part &part : llvm::drop_begin(parts_)) {
      part.header.sh_offset = llvm::alignTo(end, std::min<uint64_t>(part.header.sh_addralign, 16));
      end = part.header.sh_offset + sizeInFile(part);
    }
    const uint64_t tableOffset = llvm::alignTo(end, 8);
    writeRecord(fileHeader(tableOffset), stream);
    uint64_t written = sizeof(Format::Ehdr);
    for (const Part &part : llvm::drop_begin(parts_)) {
      stream.write_zeros(part.header.sh_offset - written);
      if (part.relocated)
        writeRelocations(*part.relocated, stream);
      else
        stream << part.contents->contents();
      written = part.header.sh_offset + sizeInFile(part);
    }
    stream.write_zeros(tableOffset - written);
    for (const Part &part : parts_)
      writeRecord(part.header, stream);
  }

  ObjectFile &object_;
  std::vector<Part> parts_;
  std::deque<Bytes> tables_;
  Bytes names_;
  Bytes symbols_;
  Bytes wideIndices_;
  uint32_t wideIndicesIndex_ = 0;
  uint32_t significantIndex_ = 0;
  uint32_t symbolsIndex_ = 0;
  uint32_t namesIndex_ = 0;
  uint32_t firstGlobal_ = 0;
  uint32_t groupName_ = 0;
  bool usesGnuExtensions_ = false;
};

void ObjectFile::write(llvm::StringRef sourceName, llvm::raw_ostream &stream) {
  ElfWriter(*this).write(sourceName, stream);
}

} // namespace tenon::backend::baseline
