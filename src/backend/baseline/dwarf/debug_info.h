// Writes a module's debug information as DWARF 4 or 5.
#pragma once

#include "backend/baseline/dwarf/description.h"

namespace tenon::backend::baseline {

class DebugInfo {
public:
  /// Null if the module wants none, or has been refused.
  static std::unique_ptr<DebugInfo> create(Unit &unit);
  DebugInfo(Unit &unit, const llvm::DICompileUnit &source, unsigned version)
      : description_(unit, source, version) {}

  void describe(const CompiledFunction &function);
  /// Once every function has been described.
  void finish();

private:
  struct Definition {
    Entry entry;
    const llvm::DISubprogram *subprogram;
    CodeRange range;
    std::optional<Entry> objectPointer;
  };

  void describeDefinition(const Definition &definition);
  void describeUnit();

  Description description_;
  std::vector<Definition> definitions_;
  std::vector<CodeRange> ranges_;
  /// Whether the latest function was described, so that its range may be extended.
  bool continuesRange_ = false;
};

} // namespace tenon::backend::baseline
