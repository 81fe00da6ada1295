// The procedure call standard of AArch64 (AAPCS64, section 6.8), as Linux uses it.
//
// There are two banks of eight registers. Floats, short vectors and homogeneous aggregates of up to
// four of them use v0 to v7. Anything else of up to 16 bytes uses x0 to x7, and what is larger goes
// by the address of a copy. A value is never split: once one does not fit, it and every later value
// of its bank lie on the stack. A result is placed as a first argument would be, except that its
// address goes in x8.
//
// `ms_abi` differs only for a variadic function, whose list is one row of words: x0 to x7, and then
// the stack. So no aggregate is homogeneous, floats travel in general registers, and an unnamed
// value may be split.
#include "abi/callconv/conventions.h"
#include "abi/callconv/vector_aggregate.h"

#include <algorithm>
#include <bit>
#include <span>

namespace tenon::abi {
namespace {

/// In each bank: x0 to x7, and v0 to v7.
constexpr uint64_t aapcsArgumentRegisters = 8;
constexpr uint64_t aapcsResultAddressRegister = 8;
/// Anything larger travels by its address, unless it is homogeneous.
constexpr uint64_t aapcsLargestValue = 16;

bool isAapcsComposite(const Type &type) {
  return type.is(TypeKind::Record) || type.is(TypeKind::Complex) || type.is(TypeKind::Atomic) ||
         type.is(TypeKind::MethodPointer);
}

/// An alignment on the record itself does not count, but one on a member does.
uint32_t aapcsSlotAlignment(const Type &type) {
  const uint64_t natural =
      type.is(TypeKind::Record) ? type.record->layout.naturalAlignment : type.alignment;
  return natural >= 16 ? 16 : 8;
}

/// GCC counts a bit-field's type in the alignment, even if the record is packed.
bool hasQuadwordBitField(const Type &type) {
  const auto isQuadword = [](const Field &field) {
    return field.isBitField() && field.type->alignment >= 16;
  };
  return type.is(TypeKind::Record) && std::ranges::any_of(type.record->fields, isQuadword);
}

bool holdsOnlyPointers(const Type &type) {
  const Type &element = type.innermostElement();
  if (!element.is(TypeKind::Record))
    return carrierOf(element) == pointerCarrier;
  const Record &record = *element.record;
  const auto isPointers = [](const Field &field) { return holdsOnlyPointers(*field.type); };
  return record.bases.empty() && !record.fields.empty() &&
         std::ranges::all_of(record.fields, isPointers);
}

/// The bytes of `type` as they would be loaded into one general register, or two.
std::vector<Piece> aapcsWordsOf(const Type &type) {
  const bool isPointers =
      type.size % 8 == 0 && aapcsSlotAlignment(type) == 8 && holdsOnlyPointers(type);
  std::vector<Piece> words;
  for (uint32_t offset = 0; offset < type.size; offset += 8) {
    const Carrier integer = integerCarrier(std::min<uint64_t>(type.size - offset, 8));
    words.push_back(
        {offset, isPointers ? pointerCarrier : integer, {Location::Kind::General, offset / 8}});
  }
  return words;
}

template <typename Way> Passing inVectorRegister(Way way, Carrier carrier) {
  return {.way = way, .pieces = {{0, carrier, {Location::Kind::Vector, 0}}}};
}

/// LLVM gives each element of a vector of bool a whole byte of a register.
Passing passBoolVector(const Type &type) {
  Passing passing{.way = Passing::Direct{}, .pieces = {}};
  for (uint32_t index = 0; index < type.count / 16; ++index)
    passing.pieces.push_back(
        {2 * index, {Carrier::Kind::Integer, 1, 16}, {Location::Kind::Vector, index}});
  return passing;
}

/// Only vectors of 8 and 16 bytes are the machine's. A smaller one is passed as an integer.
Passing classifyAapcsVector(const Type &type, Matches matches) {
  if (type.size < 8)
    return {.way = Passing::Coerced{}, .pieces = aapcsWordsOf(type)};
  const bool isWhole = std::has_single_bit(type.count) && type.element->size < 16;
  if (isWhole && matches == Matches::Parameter && type.isBoolVector())
    return passBoolVector(type);
  if (isWhole && !type.isBoolVector())
    return inVectorRegister(Passing::Direct{}, carrierOf(type));
  return inVectorRegister(Passing::Coerced{}, carrierOf(type));
}

/// The member that fills the whole of a struct, or of an array, at any depth.
const Type &soleContentOf(const Type &type) {
  if (type.is(TypeKind::Array) && type.count == 1)
    return soleContentOf(*type.element);
  if (!type.is(TypeKind::Record))
    return withoutAtomic(type).is(TypeKind::Record) ? soleContentOf(*type.element)
                                                    : withoutAtomic(type);
  if (type.record->isUnion || type.record->facts.hasFlexibleArray)
    return type;
  for (const Field &field : type.record->fields)
    if (!field.isBitField() && field.type->size == type.size)
      return soleContentOf(*field.type);
  for (const Base &base : type.record->bases)
    if (base.record->type->size == type.size && !base.record->layout.isEmpty)
      return soleContentOf(*base.record->type);
  return type;
}

std::vector<Piece> aapcsMembersOf(const Target &target, const Type &declared, const Type &type) {
  if (target.followsClang())
    return declared.is(TypeKind::Atomic) ? std::vector<Piece>()
                                         : homogeneousMembersOf(type, Homogeneity::ClangAapcs64);
  // An array of no elements spoils an aggregate, but GCC overlooks it beside one vector or one
  // complex number.
  const Type &content = soleContentOf(type);
  const bool standsIn =
      content.is(TypeKind::Complex) ||
      (content.is(TypeKind::Vector) && (content.count > 1 || content.element->is(TypeKind::Float)));
  return homogeneousMembersOf(standsIn ? content : type, Homogeneity::Aapcs64);
}

/// The pieces count their registers from zero, which is right for a result.
Passing classifyAapcs(const Target &target, const Type &declared, const Type &type,
                      Matches matches) {
  if (needsAddress(type))
    return passByReference(type);
  if (isAapcsComposite(type))
    if (std::vector<Piece> members = aapcsMembersOf(target, declared, type); !members.empty())
      return {.way = Passing::Coerced{}, .pieces = std::move(members)};
  if (type.size > aapcsLargestValue)
    return passByReference(declared.is(TypeKind::Atomic) ? declared : type);

  Passing passing;
  if (type.is(TypeKind::Vector))
    passing = classifyAapcsVector(type, matches);
  else if (type.is(TypeKind::Float))
    passing = inVectorRegister(Passing::Direct{}, carrierOf(type));
  else if (type.isModalFloat)
    passing = inVectorRegister(Passing::Coerced{}, {Carrier::Kind::Integer, 8, 1});
  else
    passing = {.way = Passing::Direct{}, .pieces = aapcsWordsOf(type)};
  // The operand of a transparent union is the union, and not its member.
  if (isAapcsComposite(type) || declared.is(TypeKind::Record))
    passing.way = Passing::Coerced{};
  return passing;
}

Passing planAapcsResult(const Target &target, const Type &declared) {
  const Type &type = plainType(declared);
  if (!needsAddress(type) && (type.size == 0 || (target.followsClang() && holdsNoData(type))))
    return {};
  // Clang leaves a vector to LLVM, which returns all but one of 128-bit integers in v0.
  if (type.is(TypeKind::Vector) && type.size <= aapcsLargestValue &&
      (target.followsClang() || type.isBoolVector())) {
    if (type.element->isIntegral() && type.element->size == 16)
      return {.way = Passing::Direct{}, .pieces = aapcsWordsOf(type)};
    return inVectorRegister(Passing::Direct{}, carrierOf(type));
  }
  Passing passing = classifyAapcs(target, declared, type, Matches::Parameter);
  if (passing.is<Passing::ByReference>())
    passing.pieces[0].location = {Location::Kind::General, aapcsResultAddressRegister};
  return passing;
}

class AapcsPlanner {
public:
  AapcsPlanner(const Target &target, const Signature &signature)
      : target_(target),
        isRowOfWords_(signature.isVariadic && signature.convention == Convention::Win64),
        isPreserveNone_(signature.convention == Convention::PreserveNone) {}

  Passing planParameter(const Type &declared, Matches matches);
  void finish(CallPlan &plan) const { plan.stackSize = stackSize_; }

private:
  void place(std::span<Piece> pieces, uint64_t alignment);
  Passing planInRow(const Type &declared, const Type &type, Matches matches);

  const Target &target_;
  bool isRowOfWords_;
  /// LLVM then has other registers for a block, or for a narrow integer, than for a lone word.
  bool isPreserveNone_;
  uint64_t usedGenerals_ = 0;
  uint64_t usedVectors_ = 0;
  uint64_t stackSize_ = 0;
};

/// A value takes consecutive registers. If too few are left it goes to the stack whole, and no
/// later value gets them.
void AapcsPlanner::place(std::span<Piece> pieces, uint64_t alignment) {
  const bool isGeneral = pieces.front().location.kind == Location::Kind::General;
  uint64_t &used = isGeneral ? usedGenerals_ : usedVectors_;
  if (isGeneral && alignment == 16 && pieces.size() == 2)
    used = alignUp(used, 2);
  if (used + pieces.size() <= aapcsArgumentRegisters) {
    for (Piece &piece : pieces)
      piece.location.index = used++;
    return;
  }
  used = aapcsArgumentRegisters;
  const uint64_t start = alignUp(stackSize_, alignment);
  for (Piece &piece : pieces) {
    piece.location = {Location::Kind::Stack, start + piece.offset - pieces.front().offset};
    stackSize_ = alignUp(piece.location.index + piece.carrier.size(), 8);
  }
}

Passing AapcsPlanner::planInRow(const Type &declared, const Type &type, Matches matches) {
  const bool isByAddress = needsAddress(type) || type.size > aapcsLargestValue;
  Passing passing{.way = Passing::Coerced{}, .alignment = aapcsSlotAlignment(type), .pieces = {}};
  if (isByAddress)
    passing = passByReference(type);
  else
    passing.pieces = aapcsWordsOf(type);
  passing.pieces[0].location.kind = Location::Kind::General;
  const bool isPair = passing.pieces.size() == 2;
  if (isPair && passing.alignment == 8 && matches == Matches::Ellipsis) {
    for (Piece &word : passing.pieces)
      place({&word, 1}, 8);
    return passing;
  }
  place(passing.pieces, isByAddress ? 8 : passing.alignment);
  if (isPair)
    passing.way = Passing::Block{};
  else if (!isByAddress && (declared.isIntegral() || declared.is(TypeKind::Pointer)))
    passing.way = Passing::Direct{};
  return passing;
}

Passing AapcsPlanner::planParameter(const Type &declared, Matches matches) {
  const bool isClang = target_.followsClang();
  const Type &type = isClang ? parameterType(declared) : withoutAtomic(parameterType(declared));
  // A record that has a size travels even if it is all padding, though for Clang only in C++.
  const bool isEmptyInC = holdsNoData(type) && !type.record->facts.isCxx;
  if (!needsAddress(type) && (type.size == 0 || (isClang && isEmptyInC)))
    return {};
  // Clang leaves a named vector or quad in its vector register.
  const bool keepsItsBank =
      matches == Matches::Parameter &&
      (type.is(TypeKind::Vector) || (type.is(TypeKind::Float) && type.size == 16));
  if (isRowOfWords_ && !keepsItsBank)
    return planInRow(declared, type, matches);
  Passing passing = classifyAapcs(target_, declared, type, matches);
  if (passing.is<Passing::ByReference>()) {
    passing.pieces[0].location.kind = Location::Kind::General;
    place(passing.pieces, 8);
    return passing;
  }
  passing.alignment =
      aapcsSlotAlignment(isClang && declared.is(TypeKind::Atomic) ? declared : type);
  if (!isClang && hasQuadwordBitField(type))
    passing.alignment = 16;
  const bool isHomogeneous =
      isAapcsComposite(type) && passing.pieces[0].location.kind == Location::Kind::Vector;
  place(passing.pieces, passing.alignment);
  // LLVM's selector for -O0 would align a lone member of 16 bytes to 16, though it is packed.
  if (const Piece lone = passing.pieces[0]; isHomogeneous && passing.pieces.size() == 1 &&
                                            lone.carrier.size() > passing.alignment &&
                                            lone.location.kind == Location::Kind::Stack) {
    const Carrier word{Carrier::Kind::Double, 64};
    passing.pieces = {{0, word, lone.location},
                      {8, word, {Location::Kind::Stack, lone.location.index + 8}}};
  }
  if (isPreserveNone_ && passing.is<Passing::Coerced>() && isAapcsComposite(type) && !isHomogeneous)
    passing.pieces.back().carrier.bits = 64;
  // Two words that take the next two registers are no different from two arguments.
  const bool isBoundPair = passing.pieces.size() == 2 &&
                           (passing.alignment == 16 || passing.startsOnStack() || isPreserveNone_);
  // LLVM's selector for -O0 aligns a lone word to no more than 8, unless that is a copy.
  if (!isHomogeneous && passing.pieces.size() == 1 && passing.startsOnStack() &&
      hasQuadwordBitField(type) && !isClang)
    passing.way = Passing::OnStack{};
  if (passing.is<Passing::Coerced>() && (isHomogeneous || isBoundPair))
    passing.way = Passing::Block{};
  return passing;
}

} // namespace

CallPlan planAapcs64(const Target &target, const Signature &signature) {
  AapcsPlanner planner(target, signature);
  CallPlan plan;
  plan.result = planAapcsResult(target, *signature.result);
  plan.parameters.reserve(signature.parameters.size());
  for (const Type *type : signature.parameters)
    plan.parameters.push_back(
        planner.planParameter(*type, matchOf(signature, plan.parameters.size())));
  planner.finish(plan);
  return plan;
}

} // namespace tenon::abi
