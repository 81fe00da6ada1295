// The entries within a function: its variables and labels, its blocks, and what was inlined.
//
// A scope has the code of its own instructions and of the scopes within it. One without code is
// left out, with all that it declares.
#include "backend/baseline/dwarf/scopes.h"

#include "backend/baseline/dwarf/locations.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace tenon::backend::baseline {
namespace {

class ScopeTree {
public:
  ScopeTree(Description &description, const CompiledFunction &function)
      : description_(description), tree_(description.tree), function_(function) {
    scopes_.push_back({function.ir.getSubprogram(), nullptr, 0, 0});
    numbers_[{function.ir.getSubprogram(), nullptr}] = 0;
  }

  std::optional<Entry> describe(Entry entry) {
    findRanges();
    scopes_.front().entry = entry;
    describeParameters();
    for (const VariablePlace &place : function_.variables)
      if (!place.record->getVariable()->isParameter())
        describeVariable(place);
    for (const auto &[record, offset] : function_.labels)
      describeLabel(*record, offset);
    for (const unsigned number : llvm::seq<unsigned>(scopes_.size()))
      if (const auto *function = llvm::dyn_cast<llvm::DISubprogram>(scopes_[number].node))
        describeRetained(*function, number);
    for (const unsigned number : llvm::seq<unsigned>(1, scopes_.size()))
      describeScope(number);
    return objectPointer_;
  }

private:
  /// A scope comes after its parent.
  struct Scope {
    const llvm::DILocalScope *node;
    const llvm::DILocation *inlinedAt;
    unsigned parent;
    unsigned depth;
    llvm::SmallVector<CodeRange, 1> ranges = {};
    /// A block that declares nothing has none.
    std::optional<Entry> entry = {};
  };

  unsigned numberOf(const llvm::DILocalScope *node, const llvm::DILocation *inlinedAt) {
    node = node->getNonLexicalBlockFileScope();
    if (const auto known = numbers_.find({node, inlinedAt}); known != numbers_.end())
      return known->second;
    const auto *block = llvm::dyn_cast<llvm::DILexicalBlock>(node);
    description_.require(block || inlinedAt, *node);
    if (!block && !inlinedAt)
      return 0;
    const unsigned parent = block ? numberOf(block->getScope(), inlinedAt)
                                  : numberOf(inlinedAt->getScope(), inlinedAt->getInlinedAt());
    scopes_.push_back({node, inlinedAt, parent, scopes_[parent].depth + 1});
    return numbers_[{node, inlinedAt}] = scopes_.size() - 1;
  }

  /// Ends the ranges of the scopes that are left, and begins those of the ones that are entered.
  void cross(unsigned from, unsigned to, uint32_t offset) {
    while (from != to) {
      if (scopes_[from].depth >= scopes_[to].depth) {
        scopes_[from].ranges.back().end = offset;
        from = scopes_[from].parent;
      } else {
        scopes_[to].ranges.push_back({&function_.section, offset, offset});
        to = scopes_[to].parent;
      }
    }
  }

  void findRanges() {
    unsigned open = 0;
    const llvm::DILocation *latest = nullptr;
    for (const SourceRun &run : function_.runs) {
      if (!run.location || run.offset == function_.end ||
          (latest && latest->getRawScope() == run.location->getRawScope() &&
           latest->getRawInlinedAt() == run.location->getRawInlinedAt()))
        continue;
      latest = run.location;
      const unsigned next = numberOf(latest->getScope(), latest->getInlinedAt());
      cross(std::exchange(open, next), next, run.offset);
    }
    cross(open, 0, function_.end);
  }

  Entry entryOf(Scope &scope) {
    if (!scope.entry)
      scope.entry = tree_.add();
    return *scope.entry;
  }

  /// Nothing if the scope has no code.
  std::optional<Entry> addTo(const llvm::DILocalScope &node, const llvm::DILocation *inlinedAt) {
    const auto known = numbers_.find({node.getNonLexicalBlockFileScope(), inlinedAt});
    if (known == numbers_.end())
      return std::nullopt;
    return tree_.addChild(entryOf(scopes_[known->second]));
  }

  void describeParameters() {
    llvm::SmallVector<const VariablePlace *, 8> parameters;
    for (const VariablePlace &place : function_.variables)
      if (place.record->getVariable()->isParameter())
        parameters.push_back(&place);
    llvm::sort(parameters, [](const VariablePlace *a, const VariablePlace *b) {
      return std::pair(a->record->getVariable()->getArg(), a) <
             std::pair(b->record->getVariable()->getArg(), b);
    });
    for (const VariablePlace *place : parameters)
      describeVariable(*place);
    const llvm::DISubroutineType *type = function_.ir.getSubprogram()->getType();
    if (const unsigned count = type ? type->getTypeArray().size() : 0;
        count > 1 && !type->getTypeArray()[count - 1])
      Attributes(tree_, tree_.addChild(*scopes_.front().entry),
                 dwarf::DW_TAG_unspecified_parameters);
  }

  /// A variable that is declared twice keeps its first place.
  void describeVariable(const VariablePlace &place) {
    const llvm::DILocalVariable &variable = *place.record->getVariable();
    const llvm::DILocation *inlinedAt = place.record->getDebugLoc().getInlinedAt();
    const std::optional<Entry> entry = described_.insert({&variable, inlinedAt}).second
                                           ? addTo(*variable.getScope(), inlinedAt)
                                           : std::nullopt;
    if (!entry)
      return;
    description_.require(!variable.getRawAnnotations(), variable);
    if (!inlinedAt && variable.isObjectPointer())
      objectPointer_ = entry;
    else if (!inlinedAt && (variable.isArtificial() || variable.isParameter()))
      description_.boundHolders[&variable] = *entry;
    Attributes attributes(tree_, *entry,
                          variable.isParameter() ? dwarf::DW_TAG_formal_parameter
                                                 : dwarf::DW_TAG_variable);
    if (place.kind != VariablePlace::Unknown)
      attributes.expression(dwarf::DW_AT_location, locationInFrame(description_.unit, place));
    attributes.string(dwarf::DW_AT_name, variable.getName());
    description_.addSourceLine(attributes, variable.getFile(), variable.getLine());
    description_.addType(attributes, variable.getType());
    description_.addAlignment(attributes, variable.getAlignInBits());
    attributes.flag(dwarf::DW_AT_artificial, variable.isArtificial());
  }

  void describeLabel(const llvm::DbgLabelRecord &record, uint32_t offset) {
    const llvm::DILabel &label = *record.getLabel();
    const std::optional<Entry> entry =
        addTo(*label.getScope(), record.getDebugLoc().getInlinedAt());
    if (!entry)
      return;
    Attributes attributes(tree_, *entry, dwarf::DW_TAG_label);
    attributes.string(dwarf::DW_AT_name, label.getName());
    description_.addSourceLine(attributes, label.getFile(), label.getLine());
    attributes.flag(dwarf::DW_AT_artificial, label.isArtificial());
    if (const std::optional<unsigned> suspension = label.getCoroSuspendIdx())
      attributes.number(dwarf::DW_AT_LLVM_coro_suspend_idx, *suspension);
    attributes.address(dwarf::DW_AT_low_pc, function_.section, offset);
  }

  /// A function also lists the variables that an optimiser may drop, which need nothing here.
  void describeRetained(const llvm::DISubprogram &function, unsigned number) {
    for (const llvm::DINode *node : function.getRetainedNodes()) {
      const auto *import = llvm::dyn_cast<llvm::DIImportedEntity>(node);
      description_.require(import || llvm::isa<llvm::DILocalVariable, llvm::DILabel>(node), *node);
      if (!import)
        continue;
      if (const std::optional<Entry> entry =
              addTo(*llvm::cast<llvm::DILocalScope>(import->getScope()), scopes_[number].inlinedAt))
        description_.queue.emplace_back(*entry, import);
    }
  }

  void describeScope(unsigned number) {
    Scope &scope = scopes_[number];
    const auto *inlined = llvm::dyn_cast<llvm::DISubprogram>(scope.node);
    const Entry parent = *scopes_[scope.parent].entry;
    if (!inlined && !scope.entry) {
      scope.entry = parent;
      return;
    }
    tree_.adopt(parent, entryOf(scope));
    Attributes attributes(tree_, *scope.entry,
                          inlined ? dwarf::DW_TAG_inlined_subroutine : dwarf::DW_TAG_lexical_block);
    description_.addRanges(attributes, scope.ranges);
    if (!inlined)
      return;
    attributes.reference(dwarf::DW_AT_abstract_origin, description_.abstractEntryOf(*inlined));
    attributes.number(dwarf::DW_AT_call_file,
                      description_.lines.numberOf(scope.inlinedAt->getFile()));
    attributes.number(dwarf::DW_AT_call_line, scope.inlinedAt->getLine());
    attributes.number(dwarf::DW_AT_call_column, scope.inlinedAt->getColumn());
  }

  Description &description_;
  EntryTree &tree_;
  const CompiledFunction &function_;
  llvm::SmallVector<Scope, 8> scopes_;
  llvm::SmallDenseMap<std::pair<const llvm::DILocalScope *, const llvm::DILocation *>, unsigned, 8>
      numbers_;
  llvm::SmallDenseSet<std::pair<const llvm::DILocalVariable *, const llvm::DILocation *>, 16>
      described_;
  std::optional<Entry> objectPointer_;
};

} // namespace

std::optional<Entry> describeScopes(Description &description, Entry entry,
                                    const CompiledFunction &function) {
  return ScopeTree(description, function).describe(entry);
}

} // namespace tenon::backend::baseline
