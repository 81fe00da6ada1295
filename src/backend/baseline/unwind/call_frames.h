// `.eh_frame`, which tells an unwinder or a debugger how to find each function's caller.
#pragma once

#include "backend/baseline/unit/compiled_function.h"
#include "backend/baseline/unit/unit.h"

namespace tenon::backend::baseline {

class CallFrames {
public:
  explicit CallFrames(Unit &unit) : unit_(unit) {}

  /// Also writes the function's exception table, if it needs one.
  void describe(CompiledFunction &function);

private:
  /// The offset of the entry that has what is common to all functions with this routine, or none.
  uint32_t commonEntryFor(const llvm::GlobalValue *personality);
  Symbol &pointerTo(const llvm::GlobalValue &personality);

  Unit &unit_;
  Section *section_ = nullptr;
  llvm::SmallDenseMap<const llvm::GlobalValue *, uint32_t> commonEntries_;
};

} // namespace tenon::backend::baseline
