// Places the pieces of a call whose convention only LLVM defines.
//
// These conventions do not keep a value together. Each piece takes the next register of its bank,
// or else the next slot of the stack. The tables are what LLVM 22 was seen to do. Where it does
// more than they can say, the plan is marked as not located, and only LLVM can make the call.
#include "abi/callconv/register_banks.h"

#include "abi/callconv/x86_words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

namespace tenon::abi {
namespace {

using Registers = std::span<const uint8_t>;
using enum Location::GeneralRegister;

template <uint8_t... numbers> constexpr std::array<uint8_t, sizeof...(numbers)> inOrder{numbers...};

struct Banks {
  Registers generals;
  /// How many vector registers take vectors, and how many of those take floats too.
  uint8_t vectors = 8;
  uint8_t floats = vectors;
  Registers resultGenerals = inOrder<Rax, Rdx, Rcx>;
  uint8_t resultVectors = 4;
  /// The register of the result's address, if that is not the first argument.
  std::optional<uint8_t> resultAddress = std::nullopt;
  /// Those of Swift's context, asynchronous context and error, if they have their own.
  Registers swiftRegisters = {};
  /// An argument spends the register of its position in both banks.
  bool isPositional = false;
  /// An integer below 32 bits takes a register that is not in `generals`.
  bool movesNarrowIntegers = false;
  /// The first x87 argument is in st0.
  bool usesX87 = false;
  /// LLVM overlooks that an argument is to be copied, and passes its address, until this many
  /// general registers are taken.
  size_t uncopied = 0;
  /// Where the arguments start on the stack. It is unset if that follows no simple rule.
  std::optional<uint8_t> stackStart = 0;
};

Banks regCallBanks(const Target &target) {
  const bool isWindows = target.system == System::Windows;
  const bool isFourth = isWindows && target.hasRegCall4;
  Registers generals = inOrder<Rax, Rcx, Rdx, Rdi, Rsi, R8, R9, R12, R13, R14, R15>;
  if (target.isX86())
    generals = generals.first(5).subspan(isFourth ? 1 : 0);
  else if (isFourth)
    generals = inOrder<Rax, Rcx, Rdx, Rdi, Rsi, R8, R9, R11, R12, R14, R15>;
  else if (isWindows)
    generals = inOrder<Rax, Rcx, Rdx, Rdi, Rsi, R8, R9, R10, R11, R12, R14, R15>;
  const uint8_t vectors = target.isX86() ? 8 : 16;
  return {.generals = generals,
          .vectors = vectors,
          .resultGenerals = generals,
          .resultVectors = vectors,
          .usesX87 = true};
}

/// Those of the target's C convention, which the others start from.
Banks plainBanks(const Target &target) {
  if (target.isAArch64())
    return {.generals = inOrder<0, 1, 2, 3, 4, 5, 6, 7>,
            .resultGenerals = inOrder<0, 1, 2, 3, 4, 5, 6, 7>,
            .resultVectors = 8,
            .resultAddress = 8};
  if (target.isX86())
    return {.generals = {}, .vectors = 3, .floats = 0};
  if (target.system == System::Linux)
    return {.generals = inOrder<Rdi, Rsi, Rdx, Rcx, R8, R9>};
  // A vector goes by its address.
  return {.generals = inOrder<Rcx, Rdx, R8, R9>,
          .vectors = 0,
          .floats = 4,
          .isPositional = true,
          .stackStart = 32};
}

Banks swiftBanks(const Target &target) {
  Banks banks = plainBanks(target);
  if (target.isAArch64()) {
    banks.swiftRegisters = inOrder<20, 22, 21>;
  } else if (!target.isX86()) {
    banks.swiftRegisters = inOrder<R13, R14, R12>;
    banks.resultGenerals = inOrder<Rax, Rdx, Rcx, R8>;
    if (target.system == System::Linux)
      banks.resultAddress = Rax;
  }
  return banks;
}

Banks preserveNoneBanks(const Target &target) {
  if (!target.isAArch64())
    return {.generals = inOrder<R12, R13, R14, R15, Rdi, Rsi, Rdx, Rcx, R8, R9, R11, Rax>};
  Banks banks = plainBanks(target);
  banks.generals = inOrder<20, 21, 22, 23, 24, 25, 26, 27, 28, 0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12,
                           13, 14, 9, 15>;
  banks.resultAddress.reset();
  banks.movesNarrowIntegers = true;
  return banks;
}

std::optional<Banks> banksOf(const Target &target, Convention convention) {
  const CallRules rules = rulesOf(target, convention);
  Banks banks = plainBanks(target);
  switch (convention) {
  case Convention::RegCall:
    return regCallBanks(target);
  case Convention::Swift:
  case Convention::SwiftAsync:
    return swiftBanks(target);
  case Convention::PreserveNone:
    return preserveNoneBanks(target);
  case Convention::PreserveMost:
  case Convention::PreserveAll:
    banks.stackStart = 0; // They have no home space.
    return rules == CallRules::Win64 ? std::optional(banks) : std::nullopt;
  case Convention::IntelOclBicc:
    if (rules == CallRules::SystemV)
      return Banks{.generals = banks.generals.first(4), .uncopied = 4, .stackStart = std::nullopt};
    if (rules == CallRules::Win64)
      return Banks{.generals = banks.generals, .vectors = 4, .stackStart = std::nullopt};
    return Banks{.generals = {}, .vectors = 4, .uncopied = 1};
  case Convention::VectorCall:
    if (rules != CallRules::SystemV)
      return std::nullopt;
    return Banks{.generals = inOrder<Rcx, Rdx, R8, R9>,
                 .vectors = 6,
                 .isPositional = true,
                 .stackStart = std::nullopt};
  default:
    return std::nullopt;
  }
}

Location::Kind bankOf(const Carrier &carrier) {
  if (carrier.lanes == 0 && carrier.kind <= Carrier::Kind::Pointer)
    return Location::Kind::General;
  return carrier.kind == Carrier::Kind::X87 ? Location::Kind::X87 : Location::Kind::Vector;
}

class BankPlacer {
public:
  BankPlacer(const Target &target, const Banks &banks, CallPlan &plan)
      : target_(target), banks_(banks), plan_(plan) {
    plan.stackSize = plan.buildsInPlace ? 0 : banks.stackStart.value_or(0);
  }

  void placeResult(const Type &type);
  void placeParameter(Passing &passing, const Type &type, SwiftRole role);
  void placeResultAddress(Passing &passing);

private:
  void splitAsLlvm(Passing &passing, const Type &type);
  bool isPlacedWhole(const Carrier &carrier) const;
  bool takeRegister(Piece &piece);
  void putOnStack(Piece &piece, uint64_t size, uint64_t alignment);
  void place(Piece &piece, bool mayTakeRegister = true);

  const Target &target_;
  const Banks &banks_;
  CallPlan &plan_;
  size_t usedGenerals_ = 0;
  size_t usedVectors_ = 0;
  bool usedX87_ = false;
};

bool BankPlacer::isPlacedWhole(const Carrier &carrier) const {
  if (carrier.lanes == 0)
    return bankOf(carrier) == Location::Kind::General
               ? carrier.size() <= target_.pointerSize
               : !target_.isX86() || (carrier.bits != 16 && carrier.bits != 128);
  if (target_.isAArch64())
    return carrier.size() == 8 || carrier.size() == 16;
  return carrier.lanes > 1 && carrier.bits >= 8 && carrier.size() <= target_.vectorRegisterSize &&
         (std::has_single_bit(carrier.lanes) || carrier.kind == Carrier::Kind::Float);
}

/// Leaves a piece for each register or slot that LLVM gives to the value.
void BankPlacer::splitAsLlvm(Passing &passing, const Type &type) {
  if (passing.is<Passing::Direct>()) {
    passing.pieces = {{0, carrierOf(type), {}}};
    plan_.isLocated &= !type.is(TypeKind::Vector) ||
                       (type.count == passing.pieces[0].carrier.lanes && !type.isBoolVector());
  }
  if (!passing.is<Passing::Direct, Passing::Coerced, Passing::Block>())
    return;
  std::vector<Piece> pieces;
  for (const Piece &piece : passing.pieces) {
    if (target_.isX86() && piece.carrier == integerCarrier(8))
      pieces.insert(pieces.end(), {{piece.offset, integerCarrier(x86Word), {}},
                                   {piece.offset + x86Word, integerCarrier(x86Word), {}}});
    else
      pieces.push_back({piece.offset, piece.carrier, {}});
    plan_.isLocated &= isPlacedWhole(pieces.back().carrier);
  }
  passing.pieces = std::move(pieces);
}

void BankPlacer::placeResult(const Type &type) {
  Passing &passing = plan_.result;
  if (passing.is<Passing::Ignored, Passing::ByReference>())
    return;
  splitAsLlvm(passing, type);
  const std::array<size_t, 3> limits{banks_.resultGenerals.size(), banks_.resultVectors, 2};
  std::array<size_t, 3> used = {};
  for (Piece &piece : passing.pieces) {
    Location::Kind bank = bankOf(piece.carrier);
    if (bank == Location::Kind::Vector && piece.carrier.lanes == 0 && banks_.floats == 0)
      bank = Location::Kind::X87;
    const size_t index = used.at(static_cast<size_t>(bank))++;
    const bool fits = index < limits.at(static_cast<size_t>(bank));
    plan_.isLocated &= fits;
    piece.location = {bank, fits && bank == Location::Kind::General ? banks_.resultGenerals[index]
                                                                    : index};
  }
}

bool BankPlacer::takeRegister(Piece &piece) {
  const Location::Kind bank = piece.isAddress ? Location::Kind::General : bankOf(piece.carrier);
  if (bank == Location::Kind::X87) {
    piece.location = {bank, 0};
    return banks_.usesX87 && !std::exchange(usedX87_, true);
  }
  const bool isGeneral = bank == Location::Kind::General;
  const size_t limit = isGeneral             ? banks_.generals.size()
                       : piece.carrier.lanes ? banks_.vectors
                                             : banks_.floats;
  size_t &used = isGeneral || banks_.isPositional ? usedGenerals_ : usedVectors_;
  if (used >= limit)
    return false;
  piece.location = {bank, isGeneral ? banks_.generals[used] : used};
  ++used;
  return true;
}

void BankPlacer::putOnStack(Piece &piece, uint64_t size, uint64_t alignment) {
  plan_.isLocated &= banks_.stackStart.has_value();
  piece.location = {Location::Kind::Stack,
                    alignUp(plan_.stackSize, std::max<uint64_t>(alignment, target_.pointerSize))};
  plan_.stackSize = piece.location.index + alignUp(size, target_.pointerSize);
}

void BankPlacer::place(Piece &piece, bool mayTakeRegister) {
  piece.isAddress |= piece.carrier.lanes != 0 && banks_.vectors == 0;
  if (mayTakeRegister && takeRegister(piece))
    return;
  uint64_t size = piece.isAddress ? target_.pointerSize : piece.carrier.size();
  // On x86 a short vector is widened to a register's size.
  const bool isWidened = piece.carrier.lanes != 0 && !piece.isAddress && !target_.isAArch64();
  if (isWidened && mayTakeRegister)
    size = std::max<uint64_t>(std::bit_ceil(size), 16);
  const bool isAligned = mayTakeRegister && (isWidened || !target_.isX86());
  putOnStack(piece, isAligned ? std::bit_ceil(size) : size, isAligned ? std::bit_ceil(size) : 1);
}

void BankPlacer::placeResultAddress(Passing &passing) {
  if (banks_.resultAddress)
    passing.pieces[0].location = {Location::Kind::General, *banks_.resultAddress};
  else
    place(passing.pieces[0], !plan_.buildsInPlace || passing.grant() == Grant::Registers);
}

void BankPlacer::placeParameter(Passing &passing, const Type &type, SwiftRole role) {
  if (passing.is<Passing::OnStack>() && usedGenerals_ < banks_.uncopied && !plan_.buildsInPlace)
    passing = target_.isX86() ? x86Address(type) : passByReference(type);
  if (passing.is<Passing::OnStack>()) {
    plan_.isLocated &= !banks_.isPositional;
    return putOnStack(passing.pieces[0], type.size, passing.alignment);
  }
  // LLVM crashes on an `__int128` that starts in the last of those registers.
  if (passing.is<Passing::Direct>() && type.isIntegral() && type.size == 16 &&
      usedGenerals_ + 1 == banks_.uncopied)
    passing = {.way = Passing::Coerced{},
               .pieces = {{0, integerCarrier(8), {}}, {8, integerCarrier(8), {}}}};
  // An argument area that the caller builds holds whole values: all that were granted no register.
  const bool isInArea = plan_.buildsInPlace && passing.grant() == Grant::None;
  if (isInArea && !passing.is<Passing::Ignored, Passing::ByReference>()) {
    passing = {.way = Passing::Direct{passing.extension()}, .pieces = {{0, carrierOf(type), {}}}};
    if (isX86Aggregate(type))
      passing = x86StackCopy(type);
    return putOnStack(passing.pieces[0], type.size, x86Word);
  }
  splitAsLlvm(passing, type);
  if (role > SwiftRole::IndirectResult && !banks_.swiftRegisters.empty()) {
    const size_t which = static_cast<size_t>(role) - static_cast<size_t>(SwiftRole::Context);
    passing.pieces[0].location = {Location::Kind::General, banks_.swiftRegisters[which]};
    return;
  }
  for (uint32_t index = 0; index < passing.idleWords; ++index) {
    Piece idle{0, integerCarrier(x86Word), {}};
    place(idle);
  }
  for (Piece &piece : passing.pieces) {
    place(piece, !isInArea);
    plan_.isLocated &= !banks_.movesNarrowIntegers || piece.carrier.bits >= 32 ||
                       piece.location.kind == Location::Kind::Vector;
    // AArch64 keeps the pieces of a block together, by rules of its own.
    plan_.isLocated &=
        !passing.is<Passing::Block>() || piece.location.kind == Location::Kind::Vector;
  }
}

} // namespace

bool isSwiftResultAddress(const Signature &signature, size_t index) {
  return index == 0 && signature.swiftRoleOf(0) == SwiftRole::IndirectResult &&
         signature.result->is(TypeKind::Void);
}

void placeInBanks(const Target &target, const Signature &signature, CallPlan &plan) {
  const std::optional<Banks> banks = banksOf(target, signature.convention);
  if (!banks)
    return;
  plan.isLocated = !signature.isVariadic;
  BankPlacer placer(target, *banks, plan);
  placer.placeResult(plainType(*signature.result));
  const size_t count = plan.parameters.size();
  for (size_t index = 0; index <= count; ++index) {
    if (index == (plan.resultFollowsThis ? 1 : 0) && plan.result.is<Passing::ByReference>())
      placer.placeResultAddress(plan.result);
    if (index < count && isSwiftResultAddress(signature, index))
      placer.placeResultAddress(plan.parameters[index]);
    else if (index < count)
      placer.placeParameter(plan.parameters[index], parameterType(*signature.parameters[index]),
                            signature.swiftRoleOf(index));
  }
  plan.calleePopsResultAddress =
      target.isX86Linux() && ((plan.result.is<Passing::ByReference>() &&
                               plan.result.startsOnStack() && plan.result.grant() == Grant::None) ||
                              isSwiftResultAddress(signature, 0));
  // So that a tail call can pass more than it was given, the callee pops, and keeps the alignment.
  plan.calleePops = signature.convention == Convention::SwiftAsync;
  if (plan.calleePops) {
    const uint64_t returnAddress = target.isAArch64() ? 0 : target.pointerSize;
    plan.stackSize = alignUp(plan.stackSize + returnAddress, 16) - returnAddress;
  }
}

} // namespace tenon::abi
