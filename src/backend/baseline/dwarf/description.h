// The DWARF of one unit, while it is being made from LLVM's metadata.
//
// Asking for a node's entry only queues it, so nothing recurses along the types, and only what is
// referred to is described.
#pragma once

#include "backend/baseline/dwarf/entry_tree.h"
#include "backend/baseline/dwarf/line_table.h"

namespace tenon::backend::baseline {

using Attributes = EntryTree::Attributes;

struct CodeRange {
  Section *section;
  uint32_t begin;
  uint32_t end;
};

/// A function has an entry for its code, and one that inlined copies refer to if there are any.
struct FunctionEntries {
  std::optional<Entry> concrete;
  std::optional<Entry> abstract;
};

class Description {
public:
  Description(Unit &unit, const llvm::DICompileUnit &source, unsigned version)
      : unit(unit), source(source), version(version), tree(unit), lines(unit, source, version) {}

  Unit &unit;
  const llvm::DICompileUnit &source;
  const unsigned version;
  EntryTree tree;
  LineTable lines;
  llvm::DenseMap<const llvm::DISubprogram *, FunctionEntries> functions;
  /// The variables that may hold the bound of an array: artificial ones, and parameters.
  llvm::DenseMap<const llvm::DILocalVariable *, Entry> boundHolders;
  std::deque<std::pair<Entry, const llvm::DINode *>> queue;

  /// For the definition of a function, only once all code has been described.
  Entry entryOf(const llvm::DINode &node);
  Entry abstractEntryOf(const llvm::DISubprogram &definition);
  /// The entry whose child a declaration in this scope is.
  Entry entryOfScope(const llvm::DIScope *scope);
  /// Nothing for `void`.
  void addType(Attributes &attributes, const llvm::DIType *type,
               dwarf::Attribute name = dwarf::DW_AT_type);
  void addSourceLine(Attributes &attributes, const llvm::DIFile *file, unsigned line);
  void addAlignment(Attributes &attributes, uint32_t bits);
  void addRanges(Attributes &attributes, llvm::ArrayRef<CodeRange> ranges);
  void addRangeList(Attributes &attributes, llvm::ArrayRef<CodeRange> ranges);
  /// Completes the section of those lists.
  void finishRanges();

  /// Refuses a node unless `holds`, which says that it has nothing that is not written.
  void require(bool holds, const llvm::DINode &node) {
    if (!holds) [[unlikely]]
      unit.refuse("a part of the debug information's " + dwarf::TagString(node.getTag()));
  }

private:
  llvm::DenseMap<const llvm::DINode *, Entry> entries_;
  Section *ranges_ = nullptr;
};

} // namespace tenon::backend::baseline
