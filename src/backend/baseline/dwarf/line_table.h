// `.debug_line`: the files of a unit, and the line that each instruction comes from.
#pragma once

#include "backend/baseline/unit/compiled_function.h"
#include "backend/baseline/unit/unit.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace tenon::backend::baseline {

class LineTable {
public:
  LineTable(Unit &unit, const llvm::DICompileUnit &source, unsigned version);

  unsigned numberOf(const llvm::DIFile *file);
  /// The function must have a subprogram.
  void addFunction(const CompiledFunction &function);
  Section &write();

private:
  struct Position {
    unsigned file = 1;
    unsigned line = 1;
    unsigned column = 0;
    bool isStatement = true;
  };

  struct File {
    const llvm::DIFile *node;
    llvm::StringRef name;
    unsigned directory;
  };

  void addRow(uint32_t offset, const Position &next);
  void addPath(Section &section, llvm::StringRef path);
  void writeFiles(Section &section);

  Unit &unit_;
  const llvm::DICompileUnit &source_;
  const unsigned version_;
  llvm::DenseMap<const llvm::DIFile *, unsigned> numbers_;
  std::vector<File> files_;
  /// The first is that of the compilation.
  llvm::MapVector<llvm::StringRef, unsigned> directories_;
  /// What follows the header.
  Section program_;
  Position position_;
  uint32_t offset_ = 0;
};

} // namespace tenon::backend::baseline
