// The System V conventions of 32-bit x86, as GCC has them: cdecl, stdcall, fastcall, thiscall and
// regparm.
//
// Arguments lie on the stack in their order, in words. Only one that holds a vector or some other
// scalar aligned to 16 is aligned further. A record is returned through a hidden first argument.
//
// A convention may offer general registers. Each integer, and each aggregate that GCC takes for an
// integer or a block, spends one for each of its words, whether or not it then travels in them:
//
//   regparm(3)   f(int a, long long b, int c)   a: eax     b: edx, ecx   c: stack
//   fastcall     f(struct { char c; } s, int a)   s: stack   a: edx
#include "abi/callconv/x86_words.h"
#include "abi/model/machine_mode.h"

#include <algorithm>
#include <span>
#include <utility>

namespace tenon::abi {
namespace {

constexpr uint64_t i386VectorRegisters = 3;

/// Whether the stack keeps the alignment of `type`. An attribute on a record or a field is not
/// enough.
bool holdsAlignedScalar(const Type &type) {
  if (type.alignment < 16)
    return false;
  const Type &bare = type.is(TypeKind::Atomic) ? *type.element : type;
  if (bare.is(TypeKind::Array))
    return holdsAlignedScalar(*bare.element);
  if (!bare.is(TypeKind::Record))
    return carrierOf(bare.is(TypeKind::Complex) ? *bare.element : bare).kind != Carrier::Kind::X87;
  const auto isInBase = [](const Base &base) { return holdsAlignedScalar(*base.record->type); };
  const auto isInField = [](const Field &field) { return holdsAlignedScalar(*field.type); };
  return std::ranges::any_of(bare.record->bases, isInBase) ||
         std::ranges::any_of(bare.record->fields, isInField);
}

/// The target as a function with other features sees it.
Target withFeaturesOf(const Signature &signature, Target target) {
  target.vectorRegisterSize = signature.vectorRegisterSize.value_or(target.vectorRegisterSize);
  return target;
}

class I386Planner {
public:
  I386Planner(const Target &target, const Signature &signature, CallPlan &plan);

  void planResult();
  Passing planParameter(size_t index);

private:
  MachineMode modeInCalls(const Type &type) const;
  bool isInSseRegister(const MachineMode &mode) const;
  Passing inSseRegister(const Type &declared, const Type &vector, uint64_t index) const;
  std::optional<Passing> resultInRegisters(const Type &declared, const Type &type) const;
  bool takeRegisters(Passing &passing, bool isScalar);
  void putOnStack(Passing &passing, uint64_t size);
  Passing planAddress(const Type &type);
  Passing planNothing(const Type &type);

  const Target target_;
  const Signature &signature_;
  CallPlan &plan_;
  /// Only a scalar of one word travels in one of its registers.
  bool isFastCall_;
  std::span<const Location::GeneralRegister> generals_;
  uint8_t idleRegisters_ = 0;
  uint64_t usedVectors_ = 0;
};

I386Planner::I386Planner(const Target &target, const Signature &signature, CallPlan &plan)
    : target_(withFeaturesOf(signature, target)), signature_(signature), plan_(plan),
      isFastCall_(plan.convention == Convention::FastCall ||
                  plan.convention == Convention::ThisCall) {
  static constexpr Location::GeneralRegister ofFastCall[] = {Location::Rcx, Location::Rdx};
  static constexpr Location::GeneralRegister ofRegparm[] = {Location::Rax, Location::Rdx,
                                                            Location::Rcx};
  if (isFastCall_)
    generals_ = std::span(ofFastCall).first(plan.convention == Convention::FastCall ? 2 : 1);
  else
    generals_ = std::span(ofRegparm).first(std::min<size_t>(
        signature.registerCount.value_or(target.defaultRegisterCount), std::size(ofRegparm)));
}

/// A vector of 8 or 16 bytes is one here even on a processor without them.
MachineMode I386Planner::modeInCalls(const Type &type) const {
  if (type.is(TypeKind::Vector) && type.count > 1 && (type.size == 8 || type.size == 16))
    return {MachineMode::Kind::Vector, &type};
  return machineModeOf(target_, type);
}

bool I386Planner::isInSseRegister(const MachineMode &mode) const {
  return mode.is(MachineMode::Kind::Vector) && mode.scalar->size >= 16 &&
         mode.scalar->size <= target_.vectorRegisterSize && mode.scalar->element->size <= 8;
}

/// Without SSE2, LLVM keeps only a vector of floats whole.
Passing I386Planner::inSseRegister(const Type &declared, const Type &vector, uint64_t index) const {
  const Location location{Location::Kind::Vector, index};
  if (declared.is(TypeKind::Vector) && target_.hasSse2 && !vector.isBoolVector() &&
      vector.count * vector.element->size == vector.size)
    return {.way = Passing::Direct{}, .pieces = {{0, carrierOf(vector), location}}};
  const Carrier floats{Carrier::Kind::Float, 32, static_cast<uint32_t>(vector.size / 4)};
  return {.way = Passing::Coerced{}, .pieces = {{0, floats, location}}};
}

/// A value that is not one of LLVM's scalars goes as its bytes.
Passing passI386Pieces(const Type &declared, const Type &type, std::vector<Piece> pieces) {
  if (isX86Aggregate(type) || type.is(TypeKind::Vector))
    return {.way = Passing::Coerced{}, .pieces = std::move(pieces)};
  if (pieces.size() == 1)
    pieces[0].carrier = carrierOf(type);
  return passScalar(declared, type, x86Extension(declared, type), std::move(pieces));
}

std::optional<Passing> I386Planner::resultInRegisters(const Type &declared,
                                                      const Type &type) const {
  const bool isRecord = type.is(TypeKind::Record) || type.is(TypeKind::MethodPointer);
  const MachineMode mode = modeInCalls(type);
  if ((isRecord && !target_.returnsRecordsInRegisters) || mode.is(MachineMode::Kind::Block))
    return std::nullopt;
  if (isInSseRegister(mode))
    return inSseRegister(declared, *mode.scalar, 0);
  if (type.size > 12 || (mode.is(MachineMode::Kind::Vector) && type.size >= 8))
    return std::nullopt;
  if (mode.is(MachineMode::Kind::Float)) {
    const auto bank = type.size == 2 ? Location::Kind::Vector : Location::Kind::X87;
    return passI386Pieces(declared, type, {{0, carrierOf(*mode.scalar), {bank}}});
  }
  if (mode.is(MachineMode::Kind::Complex) && type.size == 4 &&
      mode.scalar->element->is(TypeKind::Float))
    return passI386Pieces(declared, type,
                          {{0, {Carrier::Kind::Half, 16, 2}, {Location::Kind::Vector}}});
  std::vector<Piece> words = wordsOf(type.size);
  for (Piece &word : words)
    word.location.index = word.offset == 0 ? Location::Rax : Location::Rdx;
  return passI386Pieces(declared, type, std::move(words));
}

void I386Planner::planResult() {
  const Type &declared = *signature_.result;
  const Type &type = withoutAtomic(plainType(declared));
  if (type.is(TypeKind::Void))
    return;
  if (std::optional<Passing> passing = resultInRegisters(declared, type)) {
    plan_.result = std::move(*passing);
    return;
  }
  // A variadic function uses none of its convention's registers, yet having some keeps it from
  // removing the address.
  const bool hasRegisters = !generals_.empty();
  plan_.result = planAddress(type);
  if (hasRegisters)
    grantIn(plan_.result) = Grant::Registers;
  plan_.calleePopsResultAddress = !hasRegisters && !plan_.calleePops;
}

/// Spends a register on each word of `passing`, and says whether it travels in them.
bool I386Planner::takeRegisters(Passing &passing, bool isScalar) {
  const size_t words = passing.pieces.size();
  const bool isTaken = !signature_.isVariadic && words <= generals_.size() &&
                       (!isFastCall_ || (isScalar && words == 1));
  if (isTaken) {
    for (size_t index = 0; index < words; ++index)
      passing.pieces[index].location = {Location::Kind::General, generals_[index]};
    grantIn(passing) = Grant::Registers;
    passing.idleWords = std::exchange(idleRegisters_, 0);
    passing.idleGrant = Grant::Registers;
  } else if (words < generals_.size()) {
    idleRegisters_ += words;
  }
  generals_ = generals_.subspan(std::min(words, generals_.size()));
  return isTaken;
}

void I386Planner::putOnStack(Passing &passing, uint64_t size) {
  const uint64_t start =
      alignUp(plan_.stackSize, passing.is<Passing::OnStack>() ? passing.alignment : x86Word);
  // Told of an alignment, LLVM's caller would expect the callee to pop a multiple of it.
  if (plan_.calleePops && passing.is<Passing::OnStack>()) {
    passing.alignment = x86Word;
    passing.idleWords = static_cast<uint32_t>(wordCountOf(start - plan_.stackSize));
  }
  for (Piece &piece : passing.pieces)
    piece.location = {Location::Kind::Stack, start + piece.offset};
  plan_.stackSize = start + alignUp(size, x86Word);
}

Passing I386Planner::planAddress(const Type &type) {
  Passing passing = x86Address(type);
  if (!takeRegisters(passing, /*isScalar=*/true))
    putOnStack(passing, x86Word);
  return passing;
}

/// A record of no size fits in any number of registers. Only a convention that keeps records out of
/// them puts it on the stack, which it then aligns.
Passing I386Planner::planNothing(const Type &type) {
  Passing passing;
  if (isFastCall_ && holdsAlignedScalar(type)) {
    passing.idleWords = static_cast<uint32_t>(
        wordCountOf(alignUp(plan_.stackSize, type.alignment) - plan_.stackSize));
    plan_.stackSize = alignUp(plan_.stackSize, type.alignment);
  }
  return passing;
}

Passing I386Planner::planParameter(size_t index) {
  const Type &declared = *signature_.parameters[index];
  const Type &type = withoutAtomic(parameterType(declared));
  // GCC 12 has no _BitInt, so Clang decides. Its va_arg looks for a wide one in place.
  if (needsAddress(type) ||
      (isWideBitInt(type) && matchOf(signature_, index) == Matches::Parameter))
    return planAddress(type);
  if (type.size == 0)
    return planNothing(type);
  const MachineMode mode = modeInCalls(type);
  if (type.is(TypeKind::Vector) && isInSseRegister(mode) && !signature_.isVariadic &&
      usedVectors_ < i386VectorRegisters)
    return inSseRegister(declared, type, usedVectors_++);

  const bool isInteger = mode.is(MachineMode::Kind::Integer);
  Passing passing = passI386Pieces(declared, type, {{0, integerCarrier(x86Word), {}}});
  if (isInteger || mode.is(MachineMode::Kind::Block)) {
    // One word more than any convention has registers is as good as any greater number.
    passing = passI386Pieces(declared, type, wordsOf(std::min<uint64_t>(type.size, 4 * x86Word)));
    const bool isRecord = type.is(TypeKind::Record);
    if (takeRegisters(passing, /*isScalar=*/isInteger && !isRecord))
      return passing;
  }
  if (holdsAlignedScalar(type))
    passing = x86StackCopy(type, type.alignment);
  else if (isX86Aggregate(type) || type.is(TypeKind::Vector) || isWideBitInt(type))
    passing = x86StackCopy(type);
  putOnStack(passing, type.size);
  return passing;
}

} // namespace

CallPlan planI386(const Target &target, const Signature &signature) {
  CallPlan plan;
  plan.convention = conventionOn(target, signature);
  plan.calleePops = popsArguments(plan.convention);
  I386Planner planner(target, signature, plan);
  planner.planResult();
  plan.parameters.reserve(signature.parameters.size());
  for (size_t index = 0; index < signature.parameters.size(); ++index)
    plan.parameters.push_back(planner.planParameter(index));
  return plan;
}

} // namespace tenon::abi
