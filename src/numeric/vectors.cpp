// The shadows of what only SIMD code does: intrinsics that work across lanes, or on some.
#include "numeric/vectors.h"

#include "numeric/calls.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tenon::numeric {
namespace {

unsigned laneCount(const llvm::Value *vector) {
  return llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements();
}

Term shuffled(llvm::IRBuilderBase &builder, const Term &left, const Term &right,
              llvm::function_ref<unsigned(unsigned lane)> sourceOf) {
  const auto mask = llvm::map_to_vector(llvm::seq(laneCount(left.value)), [&](unsigned lane) {
    return static_cast<int>(sourceOf(lane));
  });
  return {builder.CreateShuffleVector(left.value, right.value, mask),
          {builder.CreateShuffleVector(left.shadow.error, right.shadow.error, mask),
           builder.CreateShuffleVector(left.shadow.origin, right.shadow.origin, mask)}};
}

/// x86 takes a mask from the signs of a vector.
llvm::Value *lanesOf(llvm::IRBuilderBase &builder, llvm::Value *mask) {
  auto *type = llvm::cast<llvm::VectorType>(mask->getType());
  return type->isIntOrIntVectorTy(1)
             ? mask
             : builder.CreateIsNeg(builder.CreateBitCast(mask, llvm::VectorType::getInteger(type)));
}

class VectorCall {
public:
  VectorCall(Frame &frame, llvm::CallBase &call)
      : frame_(frame), builder_(frame.builder), call_(call) {}

  /// `operation` and `shape` are "max" and "pd.256" for llvm.x86.avx.max.pd.256.
  std::optional<Shadow> x86(llvm::StringRef operation, llvm::StringRef shape) {
    const bool isPacked = shape.starts_with("ps") || shape.starts_with("pd");
    if (operation == "max" || operation == "min")
      return extremum(operation, isPacked ? laneCount(&call_) : 1);
    if (operation == "hadd")
      return rules("addition").sum(neighbours(0), neighbours(1), &call_);
    if (operation == "hsub")
      return rules("subtraction").difference(neighbours(0), neighbours(1), &call_);
    if (operation == "addsub")
      return rules("addition").sum(operand(0), alternating(operand(1)), &call_);
    if (operation == "vfmaddsub")
      return rules("multiply-add")
          .multiplyAdd(operand(0), operand(1), alternating(operand(2)), &call_);
    if (operation == "blendv" || operation == "blendvps" || operation == "blendvpd")
      return selectShadow(builder_, lanesOf(builder_, call_.getArgOperand(2)), operand(1).shadow,
                          operand(0).shadow);
    if (llvm::is_contained({"vpermilvar", "permps", "permvar", "vpermi2var"}, operation))
      return permuted();
    if (operation == "round" && isPacked)
      return roundedToIntegers();
    if (operation == "maskload")
      return loaded();
    return std::nullopt;
  }

  /// `operation` is "fmax" for llvm.aarch64.neon.fmax.
  std::optional<Shadow> neon(llvm::StringRef operation) {
    if (operation == "fmax" || operation == "fmaxnm")
      return extremum("max", laneCount(&call_));
    if (operation == "fmin" || operation == "fminnm")
      return extremum("min", laneCount(&call_));
    if (operation == "faddp")
      return rules("addition").sum(neighbours(0), neighbours(1), &call_);
    if (operation == "faddv")
      return reduced(llvm::Intrinsic::vector_reduce_fadd);
    if (operation == "fmaxv" || operation == "fmaxnmv")
      return reduced(llvm::Intrinsic::vector_reduce_fmax);
    if (operation == "fminv" || operation == "fminnmv")
      return reduced(llvm::Intrinsic::vector_reduce_fmin);
    return std::nullopt;
  }

  Shadow loaded() {
    return frame_.memory.load(builder_, frame_.memory.locate(builder_, call_.getArgOperand(0)),
                              &call_);
  }

  /// Goes through the lanes in order, and then allows for whatever order the program took.
  Shadow reduced(llvm::Intrinsic::ID id) {
    llvm::SmallVector<Term, 8> terms;
    for (const unsigned index : llvm::seq(call_.arg_size()))
      appendScalars(builder_, operand(index), terms);
    Term total = terms.front();
    for (const Term &term : llvm::drop_begin(terms))
      total = folded(id, total, term);
    return {builder_.CreateFAdd(builder_.CreateFSub(total.value, &call_), total.shadow.error),
            total.shadow.origin};
  }

private:
  Term operand(unsigned index) { return frame_.termOf(call_.getArgOperand(index)); }
  Arithmetic rules(llvm::StringRef operation) { return frame_.arithmetic(call_, operation); }

  Term folded(llvm::Intrinsic::ID id, const Term &left, const Term &right) {
    if (id == llvm::Intrinsic::vector_reduce_fadd) {
      llvm::Value *sum = builder_.CreateFAdd(left.value, right.value);
      return {sum, rules("addition").sum(left, right, sum)};
    }
    if (id == llvm::Intrinsic::vector_reduce_fmul) {
      llvm::Value *product = builder_.CreateFMul(left.value, right.value);
      return {product, rules("multiplication").product(left, right, product)};
    }
    const bool isMaximum = id == llvm::Intrinsic::vector_reduce_fmax;
    llvm::Value *chosen = isMaximum ? builder_.CreateMaxNum(left.value, right.value)
                                    : builder_.CreateMinNum(left.value, right.value);
    return {chosen,
            rules(isMaximum ? "max" : "min")
                .extremum(left, right, chosen, isMaximum ? Extreme::Maximum : Extreme::Minimum)};
  }

  /// The scalar forms work on the first lane, and copy the rest.
  Shadow extremum(llvm::StringRef operation, unsigned lanesWorkedOn) {
    const Term left = operand(0);
    const Term all{&call_, rules(operation).extremum(left, operand(1), &call_,
                                                     operation == "max" ? Extreme::Maximum
                                                                        : Extreme::Minimum)};
    const unsigned count = laneCount(&call_);
    return shuffled(builder_, all, left,
                    [&](unsigned lane) { return lane < lanesWorkedOn ? lane : count + lane; })
        .shadow;
  }

  /// A horizontal operation combines neighbours within each 128 bits of one operand, then the
  /// other.
  Term neighbours(unsigned which) {
    const unsigned perGroup =
        std::min(128 / call_.getType()->getScalarSizeInBits(), laneCount(&call_));
    return shuffled(builder_, operand(0), operand(1), [&](unsigned lane) {
      const unsigned doubled = 2 * (lane % perGroup);
      return doubled / perGroup * laneCount(&call_) + lane - lane % perGroup + doubled % perGroup +
             which;
    });
  }

  /// Negates the even lanes.
  Term alternating(const Term &term) {
    const Term negated{builder_.CreateFNeg(term.value),
                       {builder_.CreateFNeg(term.shadow.error), term.shadow.origin}};
    return shuffled(builder_, negated, term,
                    [&](unsigned lane) { return lane + lane % 2 * laneCount(&call_); });
  }

  Shadow permuted() {
    const auto repeatOn = [&](llvm::Value *Shadow::*part) {
      llvm::SmallVector<llvm::Value *, 3> arguments(call_.args());
      for (llvm::Value *&argument : arguments)
        if (isNumber(argument->getType()))
          argument =
              builder_.CreateBitCast(frame_.termOf(argument).shadow.*part, argument->getType());
      return builder_.CreateCall(call_.getCalledFunction(), arguments);
    };
    llvm::Value *error = repeatOn(&Shadow::error);
    return {error, builder_.CreateBitCast(repeatOn(&Shadow::origin), originType(call_.getType()))};
  }

  Shadow roundedToIntegers() {
    constexpr TenonMath byMode[] = {TenonMath_rint, TenonMath_floor, TenonMath_ceil,
                                    TenonMath_trunc};
    const uint64_t mode = llvm::cast<llvm::ConstantInt>(call_.getArgOperand(1))->getZExtValue() % 8;
    return modelElementwise(frame_, call_, mode < 4 ? byMode[mode] : TenonMath_rint, operand(0));
  }

  Frame &frame_;
  llvm::IRBuilder<> &builder_;
  llvm::CallBase &call_;
};

/// A vector of an extended type has no shadow, though what it reduces to is a number.
bool reducesNumbers(const llvm::CallBase &call) {
  return llvm::is_contained(
             {llvm::Intrinsic::vector_reduce_fadd, llvm::Intrinsic::vector_reduce_fmul,
              llvm::Intrinsic::vector_reduce_fmax, llvm::Intrinsic::vector_reduce_fmin},
             call.getIntrinsicID()) &&
         isNumber(call.getArgOperand(call.arg_size() - 1)->getType());
}

bool storeLanes(Frame &frame, llvm::Value *value, llvm::Value *pointer, llvm::Value *mask) {
  if (!isNumber(value->getType()))
    return false;
  llvm::Value *place = frame.memory.locate(frame.builder, pointer);
  frame.memory.store(frame.builder, place, frame.termOf(value), lanesOf(frame.builder, mask));
  return true;
}

} // namespace

bool instrumentVectorCall(Frame &frame, llvm::CallBase &call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  if (id == llvm::Intrinsic::not_intrinsic)
    return false;
  frame.moveAfter(call);
  llvm::StringRef name = llvm::Intrinsic::getBaseName(id);
  const auto [operation, shape] =
      (name.consume_front("llvm.x86.") ? name.split('.').second : "").split('.');
  const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
  if (id == llvm::Intrinsic::masked_store)
    return storeLanes(frame, argument(0), argument(1), argument(2));
  if (operation == "maskstore")
    return storeLanes(frame, argument(2), argument(0), argument(1));
  if (!isNumber(call.getType()))
    return false;

  VectorCall vector(frame, call);
  std::optional<Shadow> shadow;
  if (id == llvm::Intrinsic::masked_load)
    shadow = vector.loaded();
  else if (reducesNumbers(call))
    shadow = vector.reduced(id);
  else if (name.consume_front("llvm.aarch64.neon."))
    shadow = vector.neon(name);
  else
    shadow = vector.x86(operation, shape);
  if (shadow)
    frame.setShadow(&call, *shadow);
  return shadow.has_value();
}

} // namespace tenon::numeric
