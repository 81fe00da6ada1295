// The shadow of an IR value, and the types that have one.
#include "numeric/shadow.h"

#include "llvm/IR/Module.h"

namespace tenon::numeric {
namespace {

/// Visits the members of a struct or an array that hold numbers.
void forEachMember(const llvm::IRBuilderBase &builder, llvm::Type *aggregate,
                   llvm::function_ref<void(unsigned index, uint64_t offset)> visit) {
  const llvm::DataLayout &layout = builder.GetInsertBlock()->getDataLayout();
  if (auto *record = llvm::dyn_cast<llvm::StructType>(aggregate)) {
    for (unsigned index = 0; index < record->getNumElements(); ++index)
      if (holdsNumbers(record->getElementType(index)))
        visit(index, layout.getStructLayout(record)->getElementOffset(index));
  } else if (aggregate->isArrayTy() && holdsNumbers(aggregate)) {
    for (unsigned index = 0; index < aggregate->getArrayNumElements(); ++index)
      visit(index, index * layout.getTypeAllocSize(aggregate->getArrayElementType()));
  }
}

Shadow zeroShadow(llvm::Type *type) {
  return {llvm::Constant::getNullValue(type), llvm::Constant::getNullValue(originType(type))};
}

} // namespace

bool isNumber(const llvm::Type *type) {
  const llvm::Type *scalar = type->getScalarType();
  return scalar->isFloatTy() || scalar->isDoubleTy() || isExtended(type);
}

bool holdsNumbers(const llvm::Type *type) {
  return type->isAggregateType() ? llvm::any_of(type->subtypes(), holdsNumbers) : isNumber(type);
}

Shadow exactShadow(llvm::IRBuilderBase &builder, llvm::Value *value) {
  return assembleShadow(builder, value, [&](llvm::Value *number, uint64_t) {
    Shadow shadow = zeroShadow(number->getType());
    if (!llvm::isa<llvm::UndefValue>(number))
      shadow.error = builder.CreateFSub(number, number);
    return shadow;
  });
}

Shadow selectShadow(llvm::IRBuilderBase &builder, llvm::Value *condition, Shadow ifTrue,
                    Shadow ifFalse) {
  return {builder.CreateSelect(condition, ifTrue.error, ifFalse.error),
          builder.CreateSelect(condition, ifTrue.origin, ifFalse.origin)};
}

Term elementOf(llvm::IRBuilderBase &builder, const Term &vector, unsigned index) {
  const auto element = [&](llvm::Value *whole) {
    return whole->getType()->isVectorTy() ? builder.CreateExtractElement(whole, index) : whole;
  };
  return {element(vector.value), {element(vector.shadow.error), element(vector.shadow.origin)}};
}

void forEachNumber(llvm::IRBuilderBase &builder, const Term &term,
                   llvm::function_ref<void(const Term &, uint64_t)> visit, uint64_t offset) {
  if (isNumber(term.value->getType()))
    visit(term, offset);
  forEachMember(builder, term.value->getType(), [&](unsigned index, uint64_t within) {
    const Term member{builder.CreateExtractValue(term.value, index),
                      {builder.CreateExtractValue(term.shadow.error, index),
                       builder.CreateExtractValue(term.shadow.origin, index)}};
    forEachNumber(builder, member, visit, offset + within);
  });
}

Shadow assembleShadow(llvm::IRBuilderBase &builder, llvm::Value *value,
                      llvm::function_ref<Shadow(llvm::Value *, uint64_t)> shadowOf,
                      uint64_t offset) {
  if (isNumber(value->getType()))
    return shadowOf(value, offset);
  Shadow whole = zeroShadow(value->getType());
  forEachMember(builder, value->getType(), [&](unsigned index, uint64_t within) {
    const Shadow member = assembleShadow(builder, builder.CreateExtractValue(value, index),
                                         shadowOf, offset + within);
    whole = {builder.CreateInsertValue(whole.error, member.error, index),
             builder.CreateInsertValue(whole.origin, member.origin, index)};
  });
  return whole;
}

void appendScalars(llvm::IRBuilderBase &builder, const Term &term,
                   llvm::SmallVectorImpl<Term> &scalars) {
  forEachNumber(builder, term, [&](const Term &number, uint64_t) {
    const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(number.value->getType());
    for (unsigned index = 0; index < (vector ? vector->getNumElements() : 1); ++index)
      scalars.push_back(elementOf(builder, number, index));
  });
}

Shadow assembleFromScalars(llvm::IRBuilderBase &builder, llvm::Value *value,
                           llvm::function_ref<Shadow(llvm::Value *)> shadowOf) {
  return assembleShadow(builder, value, [&](llvm::Value *number, uint64_t) {
    auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(number->getType());
    if (!vector)
      return shadowOf(number);
    Shadow whole = zeroShadow(vector);
    for (unsigned index = 0; index < vector->getNumElements(); ++index) {
      const Shadow element = shadowOf(builder.CreateExtractElement(number, index));
      whole = {builder.CreateInsertElement(whole.error, element.error, index),
               builder.CreateInsertElement(whole.origin, element.origin, index)};
    }
    return whole;
  });
}

} // namespace tenon::numeric
