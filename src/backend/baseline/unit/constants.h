// The values of constants, and their images in a section.
#pragma once

#include "backend/baseline/unit/unit.h"

namespace tenon::backend::baseline {

/// A number, or an address that the linker will know.
struct LinkTimeValue {
  /// A global, the address of a block, or null.
  const llvm::Constant *base = nullptr;
  uint64_t offset = 0;
};

/// Nothing unless `value` is an integer of up to 64 bits or a pointer, and has that form. The bits
/// above those of its type have no meaning.
std::optional<LinkTimeValue> evaluate(const Unit &unit, const llvm::Constant &value);

Symbol &symbolOfBase(Unit &unit, const llvm::Constant &base);

/// The room at `offset` must hold zeros.
void writeImage(Unit &unit, Section &section, uint64_t offset, const llvm::Constant &value);

/// A copy of `value` in read-only memory.
Symbol &pooled(Unit &unit, const llvm::Constant &value);

} // namespace tenon::backend::baseline
