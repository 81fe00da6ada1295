// The entries of `.debug_info`, with their abbreviations and their strings.
#include "backend/baseline/dwarf/entry_tree.h"

#include "backend/baseline/unit/sections.h"
#include "base/check.h"

namespace tenon::backend::baseline {

EntryTree::EntryTree(Unit &unit)
    : unit_(unit), strings_(unit.sharedSection(sections::notes(".debug_str"))), nodes_(1) {}

Entry EntryTree::add() {
  nodes_.emplace_back();
  return static_cast<Entry>(nodes_.size() - 1);
}

Entry EntryTree::addChild(Entry parent) {
  const Entry child = add();
  adopt(parent, child);
  return child;
}

void EntryTree::adopt(Entry parent, Entry child) {
  if (std::exchange(nodeOf(child).hasParent, true))
    return;
  const Entry previous = std::exchange(nodeOf(parent).lastChild, child);
  (previous == Entry::Root ? nodeOf(parent).firstChild : nodeOf(previous).nextSibling) = child;
}

EntryTree::Attributes::Attributes(EntryTree &tree, Entry entry, dwarf::Tag tag)
    : tree_(tree), entry_(entry) {
  check(tree.shape_.size() == 0, "one entry is given its attributes at a time");
  tree.shape_.add16(tag);
  tree.nodeOf(entry).start = tree.pool_.size();
}

EntryTree::Attributes::~Attributes() {
  const auto [shape, isNew] =
      tree_.shapeNumbers_.try_emplace(tree_.shape_.contents(), tree_.shapes_.size());
  if (isNew)
    tree_.shapes_.push_back({shape->first()});
  tree_.shape_.clear();
  Node &node = tree_.nodeOf(entry_);
  node.shape = shape->second;
  node.size = tree_.pool_.size() - node.start;
}

Bytes &EntryTree::Attributes::begin(dwarf::Attribute name, dwarf::Form form) {
  tree_.shape_.add32(name | uint32_t{form} << 16);
  return tree_.pool_;
}

void EntryTree::Attributes::relocate(size_t position, uint32_t type, Symbol &symbol,
                                     uint64_t addend) {
  tree_.relocations_.emplace_back(entry_, Relocation{position - tree_.nodeOf(entry_).start, &symbol,
                                                     static_cast<int64_t>(addend), type});
}

void EntryTree::Attributes::number(dwarf::Attribute name, uint64_t value) {
  begin(name, dwarf::DW_FORM_udata).addUleb(value);
}

void EntryTree::Attributes::signedNumber(dwarf::Attribute name, int64_t value) {
  begin(name, dwarf::DW_FORM_sdata).addSleb(value);
}

void EntryTree::Attributes::string(dwarf::Attribute name, llvm::StringRef text) {
  // With its relocation, a reference is longer than most names.
  constexpr size_t longestInline = 7;
  if (text.empty())
    return;
  if (text.size() <= longestInline)
    return begin(name, dwarf::DW_FORM_string).addString(text);
  Bytes &strings = tree_.strings_.bytes;
  const auto [known, isNew] = tree_.stringOffsets_.try_emplace(text.data(), strings.size());
  if (isNew)
    strings.addString(text);
  relocate(tree_.pool_.size(), elf::R_X86_64_32, tree_.strings_.start, known->second);
  begin(name, dwarf::DW_FORM_strp).add32(0);
}

void EntryTree::Attributes::reference(dwarf::Attribute name, Entry target) {
  const uint32_t position = tree_.pool_.size() - tree_.nodeOf(entry_).start;
  tree_.references_.push_back({entry_, position, target});
  begin(name, dwarf::DW_FORM_ref4).add32(0);
}

void EntryTree::Attributes::address(dwarf::Attribute name, Section &section, uint64_t offset) {
  relocate(tree_.pool_.size(), elf::R_X86_64_64, section.start, offset);
  begin(name, dwarf::DW_FORM_addr).add64(0);
}

void EntryTree::Attributes::sectionOffset(dwarf::Attribute name, Section &section,
                                          uint64_t offset) {
  relocate(tree_.pool_.size(), elf::R_X86_64_32, section.start, offset);
  begin(name, dwarf::DW_FORM_sec_offset).add32(0);
}

void EntryTree::Attributes::block(dwarf::Attribute name, llvm::StringRef bytes) {
  begin(name, dwarf::DW_FORM_block).addUleb(bytes.size());
  tree_.pool_.add(bytes);
}

void EntryTree::Attributes::expression(dwarf::Attribute name, const Expression &expression) {
  begin(name, dwarf::DW_FORM_exprloc).addUleb(expression.bytes.size());
  if (expression.symbol)
    relocate(tree_.pool_.size() + 1, expression.relocation, *expression.symbol, 0);
  tree_.pool_.add(expression.bytes.contents());
}

uint32_t EntryTree::codeOf(const Node &node, Bytes &abbreviations) {
  check(node.shape < shapes_.size(), "each entry in the tree has been given its attributes");
  const bool hasChildren = node.firstChild != Entry::Root;
  Shape &shape = shapes_[node.shape];
  uint32_t &code = shape.codes[hasChildren];
  if (code != 0)
    return code;
  code = ++codeCount_;
  abbreviations.addUleb(code);
  for (size_t at = 0; at < shape.encoding.size(); at += 2) {
    abbreviations.addUleb(llvm::support::endian::read16le(shape.encoding.data() + at));
    if (at == 0)
      abbreviations.add8(hasChildren);
  }
  abbreviations.add({0, 0});
  return code;
}

void EntryTree::writeEntries(Bytes &info, Bytes &abbreviations) {
  // For each list of children that is open, the entry that comes after it.
  llvm::SmallVector<Entry, 32> resumptions;
  Entry next = Entry::Root;
  do {
    Node &node = nodeOf(next);
    node.offset = info.size();
    info.addUleb(codeOf(node, abbreviations));
    const uint32_t start = std::exchange(node.start, info.size());
    info.add(pool_.contents().substr(start, node.size));
    if (node.firstChild != Entry::Root)
      resumptions.push_back(node.nextSibling);
    next = node.firstChild != Entry::Root ? node.firstChild : node.nextSibling;
    for (; next == Entry::Root && !resumptions.empty(); next = resumptions.pop_back_val())
      info.add8(0);
  } while (next != Entry::Root);
  abbreviations.add8(0);
}

void EntryTree::write(unsigned version) {
  Section &abbreviations = unit_.sharedSection({".debug_abbrev"});
  Section &info = unit_.sharedSection({".debug_info"});
  constexpr uint8_t addressSize = 8;
  const size_t start = info.bytes.beginLength();
  info.bytes.add16(version);
  if (version >= 5)
    info.bytes.add({dwarf::DW_UT_compile, addressSize});
  info.addReference(elf::R_X86_64_32, abbreviations.start, 0);
  if (version < 5)
    info.bytes.add8(addressSize);
  writeEntries(info.bytes, abbreviations.bytes);
  info.bytes.endLength(start);
  if (!llvm::isInt<32>(info.size()) || !llvm::isInt<32>(strings_.size()))
    unit_.refuse("so much debug information");
  // An entry whose scopes form a cycle is not in the tree.
  if (llvm::any_of(nodes_, [](const Node &node) { return node.offset == 0; }))
    return unit_.refuse("debug information that is no tree");

  for (const Reference &reference : references_)
    info.bytes.patch32(nodeOf(reference.from).start + reference.position,
                       nodeOf(reference.to).offset);
  // Linkers want them in the order of their offsets.
  info.relocations.reserve(relocations_.size() + 1);
  for (auto [entry, relocation] : relocations_) {
    relocation.offset += nodeOf(entry).start;
    info.relocations.push_back(relocation);
  }
  llvm::sort(info.relocations, [](auto &a, auto &b) { return a.offset < b.offset; });
}

} // namespace tenon::backend::baseline
