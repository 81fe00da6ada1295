// The DWARF of one unit, while it is being made from LLVM's metadata.
#include "backend/baseline/dwarf/description.h"

namespace tenon::backend::baseline {
namespace {

/// A class lists these, and so decides their order.
const llvm::DICompositeType *ownerOf(const llvm::DINode &node) {
  if (const auto *method = llvm::dyn_cast<llvm::DISubprogram>(&node))
    return llvm::dyn_cast_or_null<llvm::DICompositeType>(method->getScope());
  const auto *member = llvm::dyn_cast<llvm::DIDerivedType>(&node);
  return member && member->isStaticMember()
             ? llvm::dyn_cast_or_null<llvm::DICompositeType>(member->getScope())
             : nullptr;
}

} // namespace

Entry Description::entryOf(const llvm::DINode &node) {
  if (const auto *function = llvm::dyn_cast<llvm::DISubprogram>(&node);
      function && function->isDefinition()) {
    const FunctionEntries known = functions.lookup(function);
    return known.concrete && !known.abstract ? *known.concrete : abstractEntryOf(*function);
  }
  const auto [known, isNew] = entries_.try_emplace(&node);
  if (!isNew)
    return known->second;
  const Entry entry = known->second = tree.add();
  if (const llvm::DICompositeType *owner = ownerOf(node))
    entryOf(*owner);
  queue.emplace_back(entry, &node);
  return entry;
}

Entry Description::abstractEntryOf(const llvm::DISubprogram &definition) {
  std::optional<Entry> &entry = functions[&definition].abstract;
  if (!entry)
    queue.emplace_back(entry.emplace(tree.add()), &definition);
  return *entry;
}

Entry Description::entryOfScope(const llvm::DIScope *scope) {
  if (!scope || llvm::isa<llvm::DIFile, llvm::DICompileUnit>(scope))
    return Entry::Root;
  const auto *local = llvm::dyn_cast<llvm::DILocalScope>(scope);
  return entryOf(local ? *local->getSubprogram() : *scope);
}

void Description::addType(Attributes &attributes, const llvm::DIType *type, dwarf::Attribute name) {
  while (version < 5 && type && type->getTag() == dwarf::DW_TAG_atomic_type)
    type = llvm::cast<llvm::DIDerivedType>(type)->getBaseType();
  if (type)
    attributes.reference(name, entryOf(*type));
}

void Description::addSourceLine(Attributes &attributes, const llvm::DIFile *file, unsigned line) {
  if (line == 0)
    return;
  attributes.number(dwarf::DW_AT_decl_file, lines.numberOf(file));
  attributes.number(dwarf::DW_AT_decl_line, line);
}

void Description::addAlignment(Attributes &attributes, uint32_t bits) {
  if (bits != 0)
    attributes.number(dwarf::DW_AT_alignment, bits / 8);
}

void Description::addRanges(Attributes &attributes, llvm::ArrayRef<CodeRange> ranges) {
  if (ranges.size() != 1)
    return addRangeList(attributes, ranges);
  attributes.address(dwarf::DW_AT_low_pc, *ranges.front().section, ranges.front().begin);
  attributes.number(dwarf::DW_AT_high_pc, ranges.front().end - ranges.front().begin);
}

void Description::addRangeList(Attributes &attributes, llvm::ArrayRef<CodeRange> ranges) {
  if (!ranges_) {
    ranges_ = &unit.sharedSection({version >= 5 ? ".debug_rnglists" : ".debug_ranges"});
    if (version >= 5) {
      ranges_->bytes.beginLength();
      ranges_->bytes.add16(version);
      ranges_->bytes.add({/*size of an address*/ 8, /*and of a segment*/ 0});
      ranges_->bytes.add32(/*lists that are found by number*/ 0);
    }
  }
  attributes.sectionOffset(dwarf::DW_AT_ranges, *ranges_, ranges_->size());
  for (const auto &[section, begin, end] : ranges) {
    if (version >= 5)
      ranges_->bytes.add8(dwarf::DW_RLE_start_length);
    ranges_->addAddress(section->start, begin);
    if (version >= 5)
      ranges_->bytes.addUleb(end - begin);
    else
      ranges_->addAddress(section->start, end);
  }
  ranges_->bytes.addZeros(version >= 5 ? 1 : 16);
}

void Description::finishRanges() {
  if (ranges_ && version >= 5)
    ranges_->bytes.endLength(4);
}

} // namespace tenon::backend::baseline
