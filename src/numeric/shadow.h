// The shadow of an IR value, and the types that have one.
#pragma once

#include "numeric/origin.h"

namespace tenon::numeric {

/// `error` has the value's type. `origin` has an integer wherever the value has a number.
struct Shadow {
  llvm::Value *error;
  llvm::Value *origin;
};

struct Term {
  llvm::Value *value;
  Shadow shadow;
};

/// float, double, a vector of either, or an extended type.
bool isNumber(const llvm::Type *type);
bool holdsNumbers(const llvm::Type *type);

/// The shadow of a value with no known history: no error, unless the value is not finite.
Shadow exactShadow(llvm::IRBuilderBase &builder, llvm::Value *value);
Shadow selectShadow(llvm::IRBuilderBase &builder, llvm::Value *condition, Shadow ifTrue,
                    Shadow ifFalse);
Term elementOf(llvm::IRBuilderBase &builder, const Term &vector, unsigned index);

/// Visits each number within `term`, with its offset in memory. Vectors stay whole.
void forEachNumber(llvm::IRBuilderBase &builder, const Term &term,
                   llvm::function_ref<void(const Term &number, uint64_t offset)> visit,
                   uint64_t offset = 0);
/// Builds the shadow of `value` from those of the numbers within it.
Shadow assembleShadow(llvm::IRBuilderBase &builder, llvm::Value *value,
                      llvm::function_ref<Shadow(llvm::Value *number, uint64_t offset)> shadowOf,
                      uint64_t offset = 0);

/// The same two, element by element.
void appendScalars(llvm::IRBuilderBase &builder, const Term &term,
                   llvm::SmallVectorImpl<Term> &scalars);
Shadow assembleFromScalars(llvm::IRBuilderBase &builder, llvm::Value *value,
                           llvm::function_ref<Shadow(llvm::Value *scalar)> shadowOf);

} // namespace tenon::numeric
