// `.eh_frame`, which tells an unwinder or a debugger how to find each function's caller.
#include "backend/baseline/unwind/call_frames.h"

#include "backend/baseline/unit/sections.h"
#include "backend/baseline/unwind/exception_table.h"

namespace tenon::backend::baseline {
namespace {

/// The psABI's numbers for registers.
constexpr uint8_t dwarfRbp = 6, dwarfRsp = 7, dwarfReturnAddress = 16;
constexpr llvm::Align entryAlignment = llvm::Align::Constant<8>();

/// The routines that read the tables of `exception_table.h`.
const llvm::GlobalValue *personalityOf(Unit &unit, const llvm::Function &function) {
  static constexpr llvm::StringRef known[] = {"__gxx_personality_v0", "__gcc_personality_v0",
                                              "__gnu_objc_personality_v0"};
  const auto *routine = llvm::dyn_cast<llvm::GlobalValue>(function.getPersonalityFn());
  if (!routine || !llvm::is_contained(known, routine->getName()))
    unit.refuse("the personality routine '" + function.getPersonalityFn()->getName() + "'");
  return routine;
}

void addFrameRules(Bytes &bytes, const CompiledFunction &function) {
  using namespace llvm::dwarf;
  uint32_t reached = function.begin;
  const auto advanceTo = [&](uint32_t offset) {
    const uint32_t distance = offset - std::exchange(reached, offset);
    if (llvm::isUInt<6>(distance)) {
      bytes.add8(DW_CFA_advance_loc | distance);
    } else if (llvm::isUInt<8>(distance)) {
      bytes.add({DW_CFA_advance_loc1, static_cast<uint8_t>(distance)});
    } else {
      bytes.add8(DW_CFA_advance_loc4);
      bytes.add32(distance);
    }
  };
  // After `push rbp`, and after `mov rbp, rsp`.
  advanceTo(function.frameSetUp + 1);
  bytes.add({DW_CFA_def_cfa_offset, 16, DW_CFA_offset | dwarfRbp, 2});
  advanceTo(function.frameSetUp + 4);
  bytes.add({DW_CFA_def_cfa_register, dwarfRbp});
  for (const auto &[begin, end] : function.exits) {
    advanceTo(begin);
    bytes.add({DW_CFA_def_cfa, dwarfRsp, 8});
    if (end == function.end)
      break;
    advanceTo(end);
    bytes.add({DW_CFA_def_cfa, dwarfRbp, 16});
  }
}

} // namespace

/// All the objects of a program share one pointer, by this name.
Symbol &CallFrames::pointerTo(const llvm::GlobalValue &personality) {
  Symbol &pointer = unit_.object.addSymbol({.name = unit_.keep("DW.ref." + personality.getName()),
                                            .size = 8,
                                            .binding = elf::STB_WEAK,
                                            .type = elf::STT_OBJECT,
                                            .visibility = elf::STV_HIDDEN});
  pointer.section =
      &unit_.object.addSection(sections::data, &unit_.object.addGroup(pointer), &pointer);
  pointer.section->alignment = llvm::Align(8);
  pointer.section->addAddress(unit_.symbolOf(personality));
  return pointer;
}

uint32_t CallFrames::commonEntryFor(const llvm::GlobalValue *personality) {
  Bytes &bytes = section_->bytes;
  const auto [entry, isNew] = commonEntries_.try_emplace(personality, bytes.size());
  if (!isNew)
    return entry->second;
  const size_t start = bytes.beginLength();
  bytes.add32(0);
  bytes.add8(/*version*/ 1);
  // Each letter announces a field: their size, the routine, the form of the table's address, and
  // that of the function's.
  bytes.addString(personality ? "zPLR" : "zR");
  bytes.addUleb(/*unit of code*/ 1);
  bytes.addSleb(/*unit of the stack*/ -8);
  bytes.add8(dwarfReturnAddress);
  bytes.addUleb(personality ? 7 : 1);
  if (personality) {
    bytes.add8(nearIndirectPointer);
    section_->addReference(elf::R_X86_64_PC32, pointerTo(*personality), 0);
    bytes.add8(nearPointer);
  }
  bytes.add8(nearPointer);
  bytes.add({llvm::dwarf::DW_CFA_def_cfa, dwarfRsp, 8,
             llvm::dwarf::DW_CFA_offset | dwarfReturnAddress, 1});
  bytes.padTo(entryAlignment, llvm::dwarf::DW_CFA_nop);
  bytes.endLength(start);
  return entry->second;
}

void CallFrames::describe(CompiledFunction &function) {
  if (!section_) {
    section_ = &unit_.sharedSection({".eh_frame", elf::SHF_ALLOC, elf::SHT_X86_64_UNWIND});
    section_->alignment = entryAlignment;
  }
  const llvm::GlobalValue *personality =
      function.guardedCalls.empty() ? nullptr : personalityOf(unit_, function.ir);
  const uint32_t common = commonEntryFor(personality);
  Bytes &bytes = section_->bytes;
  const size_t start = bytes.beginLength();
  bytes.add32(start - common);
  section_->addReference(elf::R_X86_64_PC32, function.section.start, function.begin);
  bytes.add32(function.end - function.begin);
  bytes.addUleb(personality ? 4 : 0);
  if (personality) {
    const auto [section, offset] = writeExceptionTable(unit_, function);
    section_->addReference(elf::R_X86_64_PC32, section->start, offset);
  }
  addFrameRules(bytes, function);
  bytes.padTo(entryAlignment, llvm::dwarf::DW_CFA_nop);
  bytes.endLength(start);
}

} // namespace tenon::backend::baseline
