// The entries of `.debug_info`, with their abbreviations and their strings.
//
// An entry can be referred to and given children before it has attributes. Those are encoded once,
// into a pool, and are copied to the section when the shape of the whole tree is known.
//
// Only forms that DWARF 4 has are used. Version 5 allows them all, and tools such as dwz and
// Valgrind read no others.
#pragma once

#include "backend/baseline/unit/unit.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace tenon::backend::baseline {

namespace dwarf = llvm::dwarf;

enum class Entry : uint32_t { Root };

/// A DWARF expression that may begin with the address of a symbol.
struct Expression {
  Bytes bytes = {};
  Symbol *symbol = nullptr;
  /// For the eight bytes after the first.
  uint32_t relocation = 0;
};

class EntryTree {
public:
  explicit EntryTree(Unit &unit);

  Entry add();
  Entry addChild(Entry parent);
  /// Does nothing if `child` has a parent already.
  void adopt(Entry parent, Entry child);

  /// The attributes of one entry. Only one of these can exist at a time.
  class Attributes {
  public:
    Attributes(EntryTree &tree, Entry entry, dwarf::Tag tag);
    ~Attributes();

    void flag(dwarf::Attribute name, bool isSet = true) {
      if (isSet)
        begin(name, dwarf::DW_FORM_flag_present);
    }
    void number(dwarf::Attribute name, uint64_t value);
    void signedNumber(dwarf::Attribute name, int64_t value);
    /// Nothing for an empty string. Equal strings are stored once if they have one address.
    void string(dwarf::Attribute name, llvm::StringRef text);
    void reference(dwarf::Attribute name, Entry target);
    void address(dwarf::Attribute name, Section &section, uint64_t offset);
    void nullAddress(dwarf::Attribute name) { begin(name, dwarf::DW_FORM_addr).add64(0); }
    void sectionOffset(dwarf::Attribute name, Section &section, uint64_t offset);
    void block(dwarf::Attribute name, llvm::StringRef bytes);
    void expression(dwarf::Attribute name, const Expression &expression);

  private:
    Bytes &begin(dwarf::Attribute name, dwarf::Form form);
    void relocate(size_t position, uint32_t type, Symbol &symbol, uint64_t addend);

    EntryTree &tree_;
    const Entry entry_;
  };

  void write(unsigned version);

private:
  struct Node {
    uint32_t shape = UINT32_MAX;
    /// Its attributes in the pool, and later in the section.
    uint32_t start = 0;
    uint32_t size = 0;
    uint32_t offset = 0;
    /// The root is no child, so it stands for none.
    Entry firstChild = Entry::Root;
    Entry lastChild = Entry::Root;
    Entry nextSibling = Entry::Root;
    bool hasParent = false;
  };

  /// A tag with its attributes' names and forms.
  struct Shape {
    llvm::StringRef encoding;
    /// Of its abbreviations without and with children, or zero.
    uint32_t codes[2] = {};
  };

  struct Reference {
    Entry from;
    uint32_t position;
    Entry to;
  };

  Node &nodeOf(Entry entry) { return nodes_[static_cast<uint32_t>(entry)]; }
  uint32_t codeOf(const Node &node, Bytes &abbreviations);
  void writeEntries(Bytes &info, Bytes &abbreviations);

  Unit &unit_;
  Section &strings_;
  llvm::DenseMap<const char *, uint32_t> stringOffsets_;
  std::vector<Node> nodes_;
  Bytes pool_;
  /// Their positions count from the start of their entry's attributes.
  std::vector<Reference> references_;
  std::vector<std::pair<Entry, Relocation>> relocations_;
  /// That of the entry whose attributes are being given.
  Bytes shape_;
  llvm::StringMap<uint32_t> shapeNumbers_;
  std::vector<Shape> shapes_;
  uint32_t codeCount_ = 0;
};

} // namespace tenon::backend::baseline
