// The operands of AArch64's builtins.
#pragma once

#include "lower/body/features/builtin/table/builtin_call.h"

namespace tenon::lower {

/// Evaluates an argument, and folds it if it is an integer constant. Clang's table does not mark
/// all those that an instruction needs as immediates.
llvm::Value *foldedValue(const BuiltinCall &call, unsigned index);
/// The handler that calls the intrinsic `detail`, which has no overloads, on folded arguments.
Lowered emitWithImmediates(const BuiltinCall &call);

/// Calls an intrinsic. LLVM's table of signatures finds its overload from the types here, and for
/// one without overloads it gives the types that the operands are converted to.
llvm::CallInst *callMatching(llvm::IRBuilderBase &builder, llvm::Intrinsic::ID id,
                             llvm::Type *result, llvm::ArrayRef<llvm::Value *> operands);
/// The integer of 128 bits that a pair of registers holds, the low half first.
llvm::Value *joinWords(llvm::IRBuilderBase &builder, llvm::Value *pair);
/// Stores each member of an intrinsic's result, as the elements of an array.
void storeMembers(llvm::IRBuilderBase &builder, llvm::Value *members, Address array);

} // namespace tenon::lower
