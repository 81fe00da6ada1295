// The families of NEON's operations, and the handlers that several of them share.
#pragma once

#include "lower/body/features/builtin/aarch64/neon_call.h"

namespace tenon::lower {

llvm::ArrayRef<NeonRow> neonArithmeticRows();
llvm::ArrayRef<NeonRow> neonComparisonRows();
llvm::ArrayRef<NeonRow> neonConversionRows();
llvm::ArrayRef<NeonRow> neonExtensionRows();
llvm::ArrayRef<NeonRow> neonFp8Rows();
llvm::ArrayRef<NeonRow> neonLaneRows();
llvm::ArrayRef<NeonRow> neonMemoryRows();
llvm::ArrayRef<NeonRow> neonSaturatingRows();
llvm::ArrayRef<NeonRow> neonShiftRows();

/// Calls the row's intrinsic, which LLVM has for no integer narrower than 32 bits. Such scalars go
/// through the first lanes of vectors.
llvm::Value *emitNeonInLanes(NeonCall &call);
/// Calls the row's intrinsic, which gives a scalar as at least 32 bits.
llvm::Value *emitNeonPromoted(NeonCall &call);

/// Replaces the last two operands, a vector and a lane, by that lane in the other factor's shape.
void spreadLastFactor(NeonCall &call);
/// The handler of an operation's "by element" form.
template <llvm::Value *(*Emit)(NeonCall &)> llvm::Value *emitNeonByLane(NeonCall &call) {
  spreadLastFactor(call);
  return Emit(call);
}

} // namespace tenon::lower
