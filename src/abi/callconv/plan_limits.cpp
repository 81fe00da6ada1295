// What a call plan cannot say.
#include "abi/callconv/plan_limits.h"

#include "abi/callconv/conventions.h"
#include "abi/model/machine_mode.h"

#include <algorithm>
#include <bit>

namespace tenon::abi {
namespace {

/// Finds the values of one call that LLVM puts elsewhere than their pieces say.
class SpreadVectors {
public:
  SpreadVectors(const Target &target, const Signature &signature)
      : target_(target), convention_(signature.convention), rules_(rulesOf(target, convention_)),
        registerSize_(signature.vectorRegisterSize.value_or(target.vectorRegisterSize)) {}

  bool include(const Type &declared, const Passing &passing) const {
    const auto exceedsRegister = [&](const Piece &piece) {
      return piece.carrier.lanes != 0 && piece.carrier.size() > registerSize_;
    };
    const Type &type = plainType(declared);
    return std::ranges::any_of(passing.pieces, exceedsRegister) ||
           (type.is(TypeKind::Vector) && isSpread(type, passing));
  }

private:
  bool isSpread(const Type &vector, const Passing &passing) const {
    if (clangSplitsWideElements(vector))
      return true;
    if (!passing.is<Passing::Direct>())
      return false;
    if (vector.isBoolVector())
      return true;
    if (registerSize_ == 0)
      return true;
    // Each element of a short result is widened.
    if (target_.isAArch64())
      return vector.size < 8 && vector.count > 1 && vector.element->isIntegral();
    return vector.count == 1 ? isLoneElementMoved(*vector.element, passing) : isTakenApart(vector);
  }

  /// Under System V, Clang passes elements of 16 bytes one by one: floats, and on Windows any.
  bool clangSplitsWideElements(const Type &vector) const {
    if (rules_ != CallRules::SystemV || !target_.followsClang() || vector.element->size != 16)
      return false;
    return target_.system == System::Windows || (vector.element->is(TypeKind::Float) &&
                                                 vector.count > 1 && vector.size <= registerSize_);
  }

  /// On x86, LLVM pads an odd number of elements only to one whole register, or if they are floats.
  bool isTakenApart(const Type &vector) const {
    const bool isPadded =
        vector.size <= registerSize_ && (vector.size >= 16 || vector.element->is(TypeKind::Float));
    return vector.element->size == 16 || (!std::has_single_bit(vector.count) && !isPadded);
  }

  bool isLoneElementMoved(const Type &element, const Passing &passing) const {
    if (rules_ == CallRules::Win64)
      return element.size == 16 || (element.is(TypeKind::Float) && element.size == 2);
    // Once ECX and EDX are taken, a narrow one gets EAX.
    return convention_ == Convention::FastCall && element.isIntegral() && element.size < 4 &&
           passing.startsOnStack();
  }

  const Target &target_;
  Convention convention_;
  CallRules rules_;
  uint64_t registerSize_;
};

/// GCC has a vector of 8 bytes in an MMX register, and LLVM cannot.
bool usesMmxRegisters(const Target &target, const Signature &signature) {
  const auto isMmx = [](const Type *type) {
    return type && type->is(TypeKind::Vector) && type->size == 8 &&
           (type->count > 1 || type->element->isIntegral());
  };
  const Type *result = signature.result;
  if (result->is(TypeKind::Record) && target.returnsRecordsInRegisters)
    result = machineModeOf(target, *result).scalar;
  return target.hasMmx && target.followsGcc() &&
         (isMmx(result) ||
          (!signature.isVariadic && std::ranges::any_of(signature.parameters, isMmx)));
}

} // namespace

void noteObstacle(const Target &target, const Signature &signature, CallPlan &plan) {
  const auto passes = [&](auto isWanted) {
    return std::ranges::any_of(plan.parameters, [&](const Passing &passing) {
      return !passing.is<Passing::OnStack>() && std::ranges::any_of(passing.pieces, isWanted);
    });
  };
  const auto isX87 = [](const Piece &piece) { return piece.carrier.kind == Carrier::Kind::X87; };
  const auto isQuad = [](const Piece &piece) { return piece.carrier.kind == Carrier::Kind::Quad; };
  const auto needsSse = [&](const Piece &piece) {
    return piece.carrier.lanes != 0 ||
           (piece.carrier.kind > Carrier::Kind::Pointer && !isX87(piece));
  };
  const auto isAlignedOnStack = [](const Piece &piece) {
    return piece.location.kind == Location::Kind::Stack && piece.carrier.size() > 8 &&
           !piece.isAddress;
  };
  const auto endsArgumentArea = [&](const Piece &piece) {
    return piece.location.kind == Location::Kind::Stack &&
           piece.location.index + 8 == plan.stackSize;
  };
  const Convention convention = plan.convention;
  const bool hasSseRegisters = convention == Convention::VectorCall ||
                               convention == Convention::RegCall ||
                               convention == Convention::IntelOclBicc;
  if (convention == Convention::VectorCall && passes(isX87))
    plan.obstacle = "a 'long double' argument under 'vectorcall'";
  else if (convention == Convention::VectorCall && target.isX86() && passes(isQuad))
    plan.obstacle = "a '__float128' argument under 32-bit 'vectorcall'";
  else if (hasSseRegisters && target.isX86Linux() && !target.hasSse2 &&
           signature.vectorRegisterSize.value_or(0) == 0 &&
           (passes(needsSse) || std::ranges::any_of(plan.result.pieces, needsSse)))
    plan.obstacle = "a floating-point or vector value under this convention without SSE2";
  else if (convention == Convention::IntelOclBicc && plan.buildsInPlace)
    plan.obstacle = "an argument that is built in place under 'intel_ocl_bicc'";
  // The caller would round the area up to that value's alignment, and the callee pop less.
  else if (convention == Convention::SwiftAsync && !target.isAArch64() &&
           passes(isAlignedOnStack) && passes(endsArgumentArea))
    plan.obstacle =
        "a value of 16 bytes and an odd number of words on the stack under 'swiftasynccall'";
}

bool locatesEveryByte(const Target &target, const Signature &signature, const CallPlan &plan) {
  if (!plan.isLocated || plan.obstacle)
    return false;
  if (rulesOf(target, signature.convention) == CallRules::I386 &&
      usesMmxRegisters(target, signature))
    return false;
  const SpreadVectors spread(target, signature);
  for (size_t index = 0; index < plan.parameters.size(); ++index)
    if (spread.include(*signature.parameters[index], plan.parameters[index]))
      return false;
  return !spread.include(*signature.result, plan.result);
}

} // namespace tenon::abi
