// Loads, stores, addresses, and the instructions that only move bits about.
#pragma once

#include "backend/baseline/select/body.h"

#include "llvm/IR/IntrinsicInst.h"

namespace tenon::backend::baseline {

/// These two touch only the bytes of the value's type.
void storeValue(Body &body, const Operand &place, const llvm::Value &value);
void loadValue(Body &body, const llvm::Instruction &result, const Operand &place);
/// Makes `result` equal to `value`, whose shape is the same.
void copyValue(Body &body, const llvm::Instruction &result, const llvm::Value &value);

/// Stores the low bytes of a register that may be changed, as many as the leaf has.
void storeLeaf(Body &body, const Operand &place, Reg reg, Shape shape);
/// The code grows with `size`. It uses only the scratch registers.
void copyBytes(Body &body, const Operand &to, const Operand &from, uint64_t size);
/// The most that is copied or filled by moves.
constexpr uint64_t largestUnrolled = 96;

void selectLoad(Body &body, const llvm::LoadInst &load);
void selectStore(Body &body, const llvm::StoreInst &store);
void selectAddress(Body &body, const llvm::GetElementPtrInst &element);
void selectBitCast(Body &body, const llvm::Instruction &cast);
void selectExtractValue(Body &body, const llvm::ExtractValueInst &extract);
void selectInsertValue(Body &body, const llvm::InsertValueInst &insert);

} // namespace tenon::backend::baseline
