// The table by which a personality routine finds a function's landing pads and handlers.
#pragma once

#include "backend/baseline/unit/compiled_function.h"
#include "backend/baseline/unit/unit.h"

#include "llvm/BinaryFormat/Dwarf.h"

namespace tenon::backend::baseline {

/// How these tables and `.eh_frame` give an address: as a distance of four bytes.
constexpr uint8_t nearPointer = llvm::dwarf::DW_EH_PE_pcrel | llvm::dwarf::DW_EH_PE_sdata4;
constexpr uint8_t nearIndirectPointer = nearPointer | llvm::dwarf::DW_EH_PE_indirect;

/// The function must have guarded calls. Returns the table's section and its offset there.
std::pair<Section *, uint64_t> writeExceptionTable(Unit &unit, CompiledFunction &function);

} // namespace tenon::backend::baseline
