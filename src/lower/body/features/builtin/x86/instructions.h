// Finds and calls LLVM's intrinsic for an x86 instruction.
#pragma once

#include "lower/body/features/builtin/table/builtin_call.h"

namespace tenon::lower {

/// How mnemonics name the elements of a type: `b`, `w`, `d` or `q`, or else `ph`, `ps` or `pd`.
llvm::StringRef elementSuffix(const llvm::Type *type);
/// That and the vector's width, as LLVM's names end: `.pd.512`.
std::string vectorSuffix(const llvm::Type *vector);
/// How the names of LLVM's AVX-512 intrinsics for these elements begin.
llvm::StringRef avx512Family(const llvm::Type *type);

/// Calls the intrinsic `llvm.x86.NAME`. A mask or a vector becomes the vector of bits or the tile
/// that its parameter asks for. The result is as the intrinsic gives it.
llvm::Value *callInstruction(const BuiltinCall &call, const llvm::Twine &name,
                             llvm::ArrayRef<llvm::Value *> arguments);
llvm::Value *callInstruction(const BuiltinCall &call, llvm::Intrinsic::ID id,
                             llvm::ArrayRef<llvm::Value *> arguments);
/// The builtin's name, without `__builtin_ia32_`.
std::string shortName(const BuiltinCall &call);

/// The bits of a rounding operand. The two lowest give a direction.
constexpr unsigned currentDirection = 4;
constexpr unsigned noExceptions = 8;
/// Whether a rounding operand asks for nothing that plain arithmetic does not do.
bool isCurrentRounding(const llvm::Value *rounding);
enum class RoundingOperand : uint8_t { SuppressesOnly, HasDirection };
/// Reports an operand that no instruction can encode. Sema overlooks a few builtins.
void checkRounding(const BuiltinCall &call, const llvm::Value *rounding, RoundingOperand kind);
unsigned immediateOf(const llvm::Value *value);

} // namespace tenon::lower
