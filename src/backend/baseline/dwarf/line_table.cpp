// `.debug_line`: the files of a unit, and the line that each instruction comes from.
#include "backend/baseline/dwarf/line_table.h"

#include "backend/baseline/unit/sections.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/CFG.h"
#include "llvm/Support/Path.h"

namespace tenon::backend::baseline {
namespace {

/// A special opcode is one byte that advances both the line and the address.
constexpr int64_t lineBase = -5;
constexpr uint8_t lineRange = 14;
constexpr uint8_t firstSpecial = 13;

/// Whether a jump from another line can lead to the block, which then begins a statement.
bool isEnteredFromAnotherLine(const llvm::BasicBlock &block, unsigned line) {
  return llvm::any_of(llvm::predecessors(&block), [&](const llvm::BasicBlock *before) {
    const llvm::DebugLoc &location = before->back().getDebugLoc();
    return !location || location.getLine() != line;
  });
}

} // namespace

LineTable::LineTable(Unit &unit, const llvm::DICompileUnit &source, unsigned version)
    : unit_(unit), source_(source), version_(version), program_{} {
  directories_.insert({source.getDirectory(), 0});
  // Version 5 has the unit's own file first, as number 0.
  if (version >= 5) {
    files_.push_back({source.getFile(), source.getFilename(), 0});
    numbers_[source.getFile()] = 0;
  }
}

unsigned LineTable::numberOf(const llvm::DIFile *file) {
  if (!file)
    file = source_.getFile();
  const auto [known, isNew] = numbers_.try_emplace(file, files_.size() + (version_ < 5));
  if (!isNew)
    return known->second;
  llvm::StringRef name = file->getFilename();
  llvm::StringRef directory = file->getDirectory();
  if ((directory.empty() || directory == source_.getDirectory()) &&
      llvm::sys::path::has_parent_path(name)) {
    directory = llvm::sys::path::parent_path(name);
    name = llvm::sys::path::filename(name);
  }
  files_.push_back({file, name.empty() ? "<stdin>" : name,
                    directory.empty()
                        ? 0
                        : directories_.insert({directory, directories_.size()}).first->second});
  return known->second;
}

void LineTable::addRow(uint32_t offset, const Position &next) {
  using namespace llvm::dwarf;
  Bytes &bytes = program_.bytes;
  if (next.file != position_.file) {
    bytes.add8(DW_LNS_set_file);
    bytes.addUleb(next.file);
  }
  if (next.column != position_.column) {
    bytes.add8(DW_LNS_set_column);
    bytes.addUleb(next.column);
  }
  if (next.isStatement != position_.isStatement)
    bytes.add8(DW_LNS_negate_stmt);
  int64_t lines = int64_t{next.line} - position_.line;
  if (lines < lineBase || lines >= lineBase + lineRange) {
    bytes.add8(DW_LNS_advance_line);
    bytes.addSleb(std::exchange(lines, 0));
  }
  const uint64_t special = firstSpecial + lines - lineBase;
  uint64_t distance = offset - offset_;
  if (special + lineRange * distance > UINT8_MAX) {
    bytes.add8(DW_LNS_advance_pc);
    bytes.addUleb(std::exchange(distance, 0));
  }
  bytes.add8(special + lineRange * distance);
  position_ = next;
  offset_ = offset;
}

void LineTable::addFunction(const CompiledFunction &function) {
  using namespace llvm::dwarf;
  const llvm::DISubprogram &subprogram = *function.ir.getSubprogram();
  Bytes &bytes = program_.bytes;
  bytes.add({0, 9, DW_LNE_set_address});
  program_.addAddress(function.section.start, function.begin);
  position_ = {};
  offset_ = function.begin;
  addRow(function.begin, {numberOf(subprogram.getFile()), subprogram.getScopeLine()});

  // The latest line other than 0, which stands for none.
  Position latest = position_;
  bool isInPrologue = true;
  const llvm::BasicBlock *entered = nullptr;
  const llvm::DIScope *scope = &subprogram;
  unsigned file = position_.file;
  for (const SourceRun &run : function.runs) {
    if (run.offset == function.end)
      break;
    entered = run.block ? run.block : entered;
    if (!run.location || run.location->getLine() == 0) {
      if (position_.line != 0 && !isInPrologue)
        addRow(run.offset, {position_.file, 0, position_.column, /*isStatement=*/false});
      continue;
    }
    if (scope != run.location->getScope()) {
      scope = run.location->getScope();
      file = numberOf(scope->getFile());
    }
    const unsigned line = run.location->getLine();
    const bool isStatement = isInPrologue || line != latest.line || file != latest.file ||
                             (entered && isEnteredFromAnotherLine(*entered, line));
    if (std::exchange(isInPrologue, false))
      bytes.add8(DW_LNS_set_prologue_end);
    if (run.beginsEpilogue)
      bytes.add8(DW_LNS_set_epilogue_begin);
    latest = {file, line, run.location->getColumn(), isStatement};
    addRow(run.offset, latest);
    entered = nullptr;
  }
  bytes.add8(DW_LNS_advance_pc);
  bytes.addUleb(function.end - offset_);
  bytes.add({0, 1, DW_LNE_end_sequence});
}

void LineTable::addPath(Section &section, llvm::StringRef path) {
  if (version_ < 5)
    return section.bytes.addString(path);
  Section &paths = unit_.sharedSection(sections::notes(".debug_line_str"));
  section.addReference(elf::R_X86_64_32, paths.start, paths.size());
  paths.bytes.addString(path);
}

void LineTable::writeFiles(Section &section) {
  using namespace llvm::dwarf;
  Bytes &bytes = section.bytes;
  const bool listsFormats = version_ >= 5;
  const bool hasDigests = listsFormats && llvm::all_of(files_, [](const File &file) {
                            const auto checksum = file.node->getChecksum();
                            return checksum && checksum->Kind == llvm::DIFile::CSK_MD5;
                          });
  if (listsFormats) {
    bytes.add({1, DW_LNCT_path, DW_FORM_line_strp});
    bytes.addUleb(directories_.size());
  }
  for (const auto &[directory, number] : llvm::drop_begin(directories_, !listsFormats))
    addPath(section, directory);
  if (listsFormats) {
    bytes.add8(2 + hasDigests);
    bytes.add({DW_LNCT_path, DW_FORM_line_strp, DW_LNCT_directory_index, DW_FORM_udata});
    if (hasDigests)
      bytes.add({DW_LNCT_MD5, DW_FORM_data16});
    bytes.addUleb(files_.size());
  } else {
    bytes.add8(0);
  }
  for (const File &file : files_) {
    if (file.node->getSource())
      unit_.refuse("source text in the debug information");
    addPath(section, file.name);
    bytes.addUleb(file.directory);
    if (hasDigests)
      bytes.add(llvm::fromHex(file.node->getChecksum()->Value));
    if (!listsFormats)
      bytes.add({/*time*/ 0, /*size*/ 0});
  }
  if (!listsFormats)
    bytes.add8(0);
}

Section &LineTable::write() {
  Section &section = unit_.sharedSection({".debug_line"});
  Bytes &bytes = section.bytes;
  const size_t start = bytes.beginLength();
  bytes.add16(version_);
  if (version_ >= 5)
    bytes.add({/*size of an address*/ 8, /*and of a segment*/ 0});
  const size_t header = bytes.beginLength();
  bytes.add({/*unit of code*/ 1, /*operations in each*/ 1, /*is a statement at first*/ 1,
             static_cast<uint8_t>(lineBase), lineRange, firstSpecial});
  // The number of operands of each standard opcode.
  bytes.add({0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1});
  writeFiles(section);
  bytes.endLength(header);
  for (Relocation relocation : program_.relocations) {
    relocation.offset += bytes.size();
    section.relocations.push_back(relocation);
  }
  bytes.add(program_.bytes.contents());
  bytes.endLength(start);
  return section;
}

} // namespace tenon::backend::baseline
