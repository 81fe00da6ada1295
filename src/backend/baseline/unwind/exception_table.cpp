// The table by which a personality routine finds a function's landing pads and handlers.
//
//     header
//     call sites    for each range of the code, its landing pad and its first action
//     actions       chains of numbers: a caught type, a filter if negative, or 0 to clean up
//     types         counted backwards from their end, from 1
//     filters       lists of the types' numbers, each of which ends in 0
#include "backend/baseline/unwind/exception_table.h"

#include "backend/baseline/unit/constants.h"
#include "backend/baseline/unit/sections.h"

#include "llvm/IR/Instructions.h"

namespace tenon::backend::baseline {
namespace {

class ExceptionTable {
public:
  explicit ExceptionTable(CompiledFunction &function) : function_(function) {
    // The routine ends the program for an exception from code that no entry covers.
    uint32_t covered = function.begin;
    for (const GuardedCall &call : function.guardedCalls) {
      addSite(covered, call.begin, 0, 0);
      addSite(call.begin, call.end, call.padOffset - function.begin, firstActionOf(*call.pad));
      covered = call.end;
    }
    addSite(covered, function.end, 0, 0);
  }

  void write(Unit &unit, Section &section) const {
    Bytes &bytes = section.bytes;
    const bool hasTypes = !function_.caughtTypes.empty() || filters_.size() != 0;
    // Landing pads count from the start of the function.
    bytes.add8(llvm::dwarf::DW_EH_PE_omit);
    bytes.add8(hasTypes ? nearIndirectPointer : uint8_t{llvm::dwarf::DW_EH_PE_omit});
    if (hasTypes)
      bytes.addUleb(1 + llvm::getULEB128Size(sites_.size()) + sites_.size() + actions_.size() +
                    4 * function_.caughtTypes.size());
    bytes.add8(llvm::dwarf::DW_EH_PE_uleb128);
    bytes.addUleb(sites_.size());
    bytes.add(sites_.contents());
    bytes.add(actions_.contents());
    for (const llvm::Constant *type : llvm::reverse(function_.caughtTypes)) {
      if (type->isNullValue())
        bytes.add32(0);
      else
        section.addReference(elf::R_X86_64_PC32, pooled(unit, *type), 0);
    }
    bytes.add(filters_.contents());
  }

private:
  void addSite(uint32_t begin, uint32_t end, uint32_t pad, uint32_t action) {
    if (begin == end)
      return;
    for (const uint32_t field : {begin - function_.begin, end - begin, pad, action})
      sites_.addUleb(field);
  }

  int64_t addFilter(const llvm::Constant &types) {
    const auto number = -1 - static_cast<int64_t>(filters_.size());
    for (const unsigned index : llvm::seq<unsigned>(types.getType()->getArrayNumElements()))
      filters_.addUleb(function_.numberOfType(*types.getAggregateElement(index)));
    filters_.add8(0);
    return number;
  }

  /// One more than the action's offset, or 0 for a pad that only cleans up.
  uint32_t firstActionOf(const llvm::LandingPadInst &pad) {
    if (pad.getNumClauses() == 0)
      return 0;
    const auto [known, isNew] = firstActions_.try_emplace(&pad, actions_.size() + 1);
    if (!isNew)
      return known->second;
    for (const unsigned index : llvm::seq(pad.getNumClauses())) {
      const llvm::Constant &clause = *pad.getClause(index);
      actions_.addSleb(pad.isCatch(index) ? function_.numberOfType(clause) : addFilter(clause));
      // The next action begins one byte after this field does.
      actions_.add8(index + 1 < pad.getNumClauses() || pad.isCleanup());
    }
    if (pad.isCleanup())
      actions_.add({0, 0});
    return known->second;
  }

  CompiledFunction &function_;
  Bytes sites_;
  Bytes actions_;
  Bytes filters_;
  llvm::SmallDenseMap<const llvm::LandingPadInst *, uint32_t> firstActions_;
};

} // namespace

std::pair<Section *, uint64_t> writeExceptionTable(Unit &unit, CompiledFunction &function) {
  Section &section =
      companionSection(unit, function.section, {".gcc_except_table", elf::SHF_ALLOC});
  const uint64_t offset = section.allocate(0, llvm::Align(4));
  ExceptionTable(function).write(unit, section);
  return {&section, offset};
}

} // namespace tenon::backend::baseline
