// The conventions of 32-bit Windows: __cdecl, __stdcall, __fastcall, __thiscall and __vectorcall.
//
// Arguments lie on the stack in their order, in slots of four bytes and with no further alignment.
// A convention grants registers to some of them first, and they are then placed from left to right.
//
// Clang has the same rules for Linux, with the exceptions that are marked here. They hold there in
// its dialect, and under the conventions that GCC lacks.
#include "abi/callconv/vector_aggregate.h"
#include "abi/callconv/x86_words.h"

#include <algorithm>
#include <bit>
#include <deque>

namespace tenon::abi {
namespace {

constexpr size_t win32ResultVectors = 4;
constexpr Location::GeneralRegister win32ResultRegisters[] = {Location::Rax, Location::Rdx,
                                                              Location::Rcx};

/// The stack cannot honour an alignment that the source asks for, so such a value goes by address.
/// If a class cannot be copied, Clang looks only at its own attribute, and not at its members'. SSE
/// code faults on a misaligned vector, so here an alignment of 16 counts whatever its cause.
bool isOverAligned(const Target &target, const Type &type) {
  if (!type.is(TypeKind::Record))
    return false;
  if (needsAddress(type))
    return (type.alignmentIsRequired && type.alignment > x86Word) ||
           (type.alignment >= 16 && !target.followsClang());
  return type.record->layout.requiredAlignment > x86Word;
}

bool buildsInPlace(const Target &target, const Signature &signature) {
  for (size_t index = 0; target.isMicrosoft() && index < signature.parameters.size(); ++index) {
    const Type &type = plainType(*signature.parameters[index]);
    const bool isUnnamed = matchOf(signature, index) == Matches::Ellipsis;
    if (needsAddress(type) && (isUnnamed || !isOverAligned(target, type)))
      return true;
  }
  return false;
}

/// An aggregate comes back in EAX and EDX if it, and every part of it, has a register's size.
bool fitsWin32Result(const Type &type) {
  if (type.size > 8 || !std::has_single_bit(type.size))
    return false;
  if (type.is(TypeKind::Array))
    return fitsWin32Result(*type.element);
  if (type.is(TypeKind::Vector))
    return type.size != 8;
  if (!type.is(TypeKind::Record))
    return !type.is(TypeKind::Atomic) && !type.is(TypeKind::BitInt);
  return !type.record->facts.hasFlexibleArray &&
         std::ranges::all_of(type.record->fields, [](const Field &field) {
           return holdsNoData(field) || fitsWin32Result(*field.type);
         });
}

/// A scalar as the registers that it would fill, with their kinds but not their numbers.
Passing win32Scalar(const Target &target, const Type &declared, const Type &type) {
  Passing passing = passScalar(declared, type, x86Extension(declared, type), {});
  const Type &lane = type.is(TypeKind::Vector) && type.count == 1 ? *type.element : type;
  if (lane.is(TypeKind::Vector) && !lane.isBoolVector()) {
    Carrier carrier = carrierOf(lane);
    carrier.lanes = std::min(carrier.lanes, target.vectorRegisterSize * 8 / carrier.bits);
    for (uint32_t offset = 0; offset < lane.size; offset += carrier.size())
      passing.pieces.push_back({offset, carrier, {Location::Kind::Vector}});
  } else if (lane.is(TypeKind::Float)) {
    passing.pieces = {{0, carrierOf(lane), {Location::Kind::Vector}}};
  } else if (lane.size <= x86Word) {
    passing.pieces = {{0, carrierOf(lane), {Location::Kind::General}}};
  } else {
    passing.pieces = wordsOf(lane.size);
  }
  return passing;
}

/// Adds a piece for each member of `record`, if all are scalars of one or two words.
bool addWordMembers(const Record &record, uint64_t offset, std::vector<Piece> &pieces) {
  for (const Base &base : record.bases)
    if (!addWordMembers(*base.record, offset + base.offset, pieces))
      return false;
  for (const Field &field : record.fields) {
    const Type &scalar = field.type->is(TypeKind::Complex) ? *field.type->element : *field.type;
    const bool isFloat = scalar.is(TypeKind::Float);
    if (field.isBitField() || (scalar.size != 4 && scalar.size != 8) ||
        !(isFloat || scalar.is(TypeKind::Integer) || scalar.is(TypeKind::Pointer)))
      return false;
    for (uint64_t part = 0; part < field.type->size; part += scalar.size)
      pieces.push_back({static_cast<uint32_t>(offset + field.offset() + part),
                        carrierOf(scalar),
                        {isFloat ? Location::Kind::Vector : Location::Kind::General}});
  }
  return !record.layout.isDynamic();
}

/// Clang passes a small struct without padding as its members. That shows under __vectorcall,
/// where each float among them then takes a register. Microsoft's documents put it on the stack.
std::optional<Passing> passAsMembers(const Target &target, const Type &type) {
  Passing passing{.way = Passing::Coerced{}, .pieces = {}};
  if (!type.is(TypeKind::Record) || type.size > 16 ||
      !(target.isMicrosoft() || type.record->facts.isLikeC) ||
      !addWordMembers(*type.record, 0, passing.pieces))
    return std::nullopt;
  uint64_t size = 0;
  for (const Piece &piece : passing.pieces)
    size += piece.carrier.size();
  return size == type.size ? std::optional(passing) : std::nullopt;
}

/// Decides how each value travels, and grants registers for as long as they last.
class Win32Classifier {
public:
  Win32Classifier(const Target &target, const Signature &signature);

  Passing classifyResult();
  std::vector<Passing> classifyParameters();
  /// Whether the rules for C++ classes, and not the size, sent the result to memory.
  bool resultIsClass() const { return resultIsClass_; }

private:
  Passing classify(size_t index);
  Passing classifyScalar(const Type &declared, const Type &type);
  Passing classifyAggregate(const Type &type);
  Passing classifyVector(const Type &declared, const Type &type);
  Passing resultInRegisters(const Type &type) const;
  Passing byAddress(const Type &type);

  const Target &target_;
  const Signature &signature_;
  bool isVectorCall_ = signature_.convention == Convention::VectorCall;
  bool isRegCall_ = signature_.convention == Convention::RegCall;
  bool isLinux_ = target_.system == System::Linux;
  /// Only integers and pointers of one word get ECX and EDX, and others do not use them up.
  bool isFastCall_ = isVectorCall_ || signature_.convention == Convention::FastCall;
  uint64_t wordsLeft_ = target_.defaultRegisterCount;
  uint64_t vectorsLeft_ = 3;
  bool resultIsClass_ = false;
};

Win32Classifier::Win32Classifier(const Target &target, const Signature &signature)
    : target_(target), signature_(signature) {
  if (isRegCall_) {
    wordsLeft_ = 5;
    vectorsLeft_ = 8;
  } else if (isFastCall_) {
    wordsLeft_ = 2;
    vectorsLeft_ = isVectorCall_ ? 6 : 3;
  } else if (signature.registerCount) {
    wordsLeft_ = *signature.registerCount;
    vectorsLeft_ = 0;
  }
}

Passing Win32Classifier::byAddress(const Type &type) {
  Passing passing = x86Address(type);
  if (wordsLeft_ != 0) {
    grantIn(passing) = Grant::Registers;
    --wordsLeft_;
  }
  return passing;
}

Passing Win32Classifier::resultInRegisters(const Type &type) const {
  if (!isX86Aggregate(type))
    return win32Scalar(target_, *signature_.result, type);
  if (type.is(TypeKind::Complex) && type.element->is(TypeKind::Float) &&
      type.element->format == FloatFormat::Half)
    return {.way = Passing::Coerced{},
            .pieces = {{0, {Carrier::Kind::Half, 16, 2}, {Location::Kind::Vector}}}};
  return {.way = Passing::Coerced{}, .pieces = wordsOf(type.size)};
}

Passing Win32Classifier::classifyResult() {
  const Type &type = plainType(*signature_.result);
  if (type.is(TypeKind::Void))
    return {};
  std::vector<Piece> members = (isVectorCall_ || isRegCall_) && isX86Aggregate(type)
                                   ? homogeneousMembersOf(type)
                                   : std::vector<Piece>();
  resultIsClass_ = microsoftReturnsInMemory(target_, signature_, !members.empty());
  if (resultIsClass_ || (isLinux_ && needsAddress(type)))
    return byAddress(type);
  if (!members.empty())
    return {.way = Passing::Coerced{}, .pieces = std::move(members)};
  if (holdsNoData(type) && target_.returnsRecordsInRegisters)
    return {};
  const bool isBarredRecord = (type.is(TypeKind::Record) || (isLinux_ && type.isMemberPointer())) &&
                              !target_.returnsRecordsInRegisters;
  if (isX86Aggregate(type) ? isBarredRecord || !fitsWin32Result(type) : isWideBitInt(type))
    return isFastCall_ ? x86Address(type) : byAddress(type);

  // LLVM gives each element of a vector of bool at least a byte of one vector register, or else a
  // general register of its own.
  if (signature_.result->isBoolVector() && type.count > 1) {
    const Carrier bits{Carrier::Kind::Integer, 1, static_cast<uint32_t>(type.count)};
    if (std::has_single_bit(type.count) && type.count <= target_.vectorRegisterSize)
      return {.way = Passing::Direct{}, .pieces = {{0, bits, {Location::Kind::Vector}}}};
    if (type.count > std::size(win32ResultRegisters))
      return x86Address(type);
  }

  Passing passing = resultInRegisters(type);
  const bool isGeneral = passing.pieces.front().location.kind == Location::Kind::General;
  if (!isLinux_ && !isRegCall_ &&
      passing.pieces.size() > (isGeneral ? std::size(win32ResultRegisters) : win32ResultVectors))
    return x86Address(type);
  for (size_t index = 0; Piece &piece : passing.pieces) {
    if (!isGeneral && (!isVectorCall_ || piece.carrier.kind == Carrier::Kind::X87) &&
        piece.carrier.lanes == 0 && piece.carrier.bits > 16)
      piece.location.kind = Location::Kind::X87;
    piece.location.index = isGeneral ? uint64_t{win32ResultRegisters[index % 3]} : index;
    ++index;
  }
  return passing;
}

Passing Win32Classifier::classifyScalar(const Type &declared, const Type &type) {
  Passing passing = win32Scalar(target_, declared, type);
  const uint64_t words = wordCountOf(type.size);
  const bool isOneWord = words == 1 && !declared.is(TypeKind::Atomic) &&
                         (type.isIntegral() || (type.is(TypeKind::Pointer) && !type.isNullPointer));
  if (isFastCall_ ? isOneWord
                  : !declared.is(TypeKind::Float) || (type.size != 4 && type.size != 8)) {
    if (words <= wordsLeft_ && (isOneWord || !isRegCall_))
      grantIn(passing) = Grant::Registers;
    wordsLeft_ -= std::min(words, wordsLeft_);
  }
  return isWideBitInt(type) ? byAddress(type) : passing;
}

/// A struct of one `float` or `double`, which spends no general register.
bool isLoneFloat(const Type &type) {
  if (type.is(TypeKind::Array))
    return type.count == 1 && isLoneFloat(*type.element);
  if (!type.is(TypeKind::Record))
    return type.is(TypeKind::Float) && (type.size == 4 || type.size == 8);
  const auto holdsData = [](const Field &field) { return !holdsNoData(field); };
  const auto fillsIt = [&](const Field &field) {
    return field.type->size == type.size && isLoneFloat(*field.type);
  };
  return std::ranges::count_if(type.record->fields, holdsData) == 1 &&
         std::ranges::any_of(type.record->fields, fillsIt);
}

/// On Linux it spends general registers, though only `regparm` lets it travel in them.
Passing Win32Classifier::classifyAggregate(const Type &type) {
  if (isLinux_ && holdsNoData(type))
    return {};
  const uint64_t words = wordCountOf(type.size);
  const bool spends = isLinux_ && !isLoneFloat(type) &&
                      !(type.is(TypeKind::Record) && type.record->facts.hasFlexibleArray);
  const bool fits = spends && words <= wordsLeft_;
  wordsLeft_ -= spends ? std::min(words, wordsLeft_) : 0;
  if (fits && !isFastCall_ && !isRegCall_)
    return {.way = Passing::Coerced{.grant = Grant::Registers}, .pieces = wordsOf(type.size)};
  std::optional<Passing> split = passAsMembers(target_, type);
  if (!split || !target_.followsClang() || buildsInPlace(target_, signature_))
    return x86StackCopy(type);
  if (fits && words == 1 && wordsLeft_ != 0) {
    split->idleWords = 1;
    split->idleGrant = Grant::Registers;
  }
  return *split;
}

Passing Win32Classifier::classifyVector(const Type &declared, const Type &type) {
  if (isLinux_ && type.size == 8 && type.count > 1 && type.element->isIntegral())
    return {.way = Passing::Coerced{}, .pieces = wordsOf(type.size)};
  Passing passing = win32Scalar(target_, declared, type);
  // On Linux LLVM gives it a vector register by itself.
  if (isLinux_)
    return passing;
  if (vectorsLeft_ == 0 || type.size > 64)
    return byAddress(type);
  --vectorsLeft_;
  // A variadic function has no register for it, and LLVM would load it as if it were aligned.
  if (signature_.isVariadic && type.size >= 16)
    return x86StackCopy(type);
  grantIn(passing) = Grant::Registers;
  return passing;
}

Passing Win32Classifier::classify(size_t index) {
  const Type &declared = *signature_.parameters[index];
  const Type &type = parameterType(declared);
  // Whatever matches the `...` is where va_arg looks for it.
  if (matchOf(signature_, index) == Matches::Ellipsis && !isLinux_)
    return isX86Aggregate(type) || type.is(TypeKind::Vector) || isWideBitInt(type)
               ? x86StackCopy(type)
               : win32Scalar(target_, declared, type);
  if (needsAddress(type))
    return isLinux_ || isOverAligned(target_, type) ? byAddress(type) : x86StackCopy(type);

  std::vector<Piece> members;
  if ((isVectorCall_ || isRegCall_) && !declared.is(TypeKind::Atomic))
    members = homogeneousMembersOf(type);
  if (members.size() > vectorsLeft_)
    return type.is(TypeKind::Float) && isVectorCall_ ? win32Scalar(target_, declared, type)
                                                     : byAddress(type);
  if (!members.empty()) {
    vectorsLeft_ -= members.size();
    if (isRegCall_ && !isX86Aggregate(type))
      return win32Scalar(target_, declared, type);
    if (isRegCall_)
      return {.way = Passing::Coerced{}, .pieces = std::move(members)};
    return {.way = Passing::VectorAggregate{}, .pieces = std::move(members)};
  }
  if (isOverAligned(target_, type))
    return byAddress(type);
  if (isX86Aggregate(type))
    return classifyAggregate(type);
  return type.is(TypeKind::Vector) ? classifyVector(declared, type)
                                   : classifyScalar(declared, type);
}

std::vector<Passing> Win32Classifier::classifyParameters() {
  std::vector<Passing> parameters(signature_.parameters.size());
  // __vectorcall serves lone floats and vectors before their aggregates.
  for (size_t index = 0; isVectorCall_ && index < parameters.size(); ++index) {
    const Type &declared = *signature_.parameters[index];
    const bool isLone = declared.is(TypeKind::Float) || declared.is(TypeKind::Vector);
    if (vectorsLeft_ == 0 || !isLone || homogeneousMembersOf(declared).empty())
      continue;
    --vectorsLeft_;
    parameters[index] = win32Scalar(target_, declared, declared);
    grantIn(parameters[index]) = Grant::Registers;
  }
  for (size_t index = 0; index < parameters.size(); ++index)
    if (parameters[index].pieces.empty())
      parameters[index] = classify(index);
  return parameters;
}

/// Hands out the registers and the stack in order.
class Win32Placer {
public:
  Win32Placer(const Signature &signature, CallPlan &plan);

  void place(Passing &passing, const Type &type);
  /// Once the others have theirs, a __vectorcall aggregate takes the vector registers that are
  /// left.
  void placeVectorAggregate(Passing &passing, const Type &type);

private:
  bool takeRegister(Piece &piece);
  bool hasRegistersFor(const Passing &passing) const;
  void putOnStack(Piece &piece, uint64_t size, uint64_t alignment = x86Word);

  const Signature &signature_;
  CallPlan &plan_;
  std::deque<uint64_t> generals_{Location::Rax, Location::Rdx, Location::Rcx};
  std::deque<uint64_t> vectors_{0, 1, 2};
};

Win32Placer::Win32Placer(const Signature &signature, CallPlan &plan)
    : signature_(signature), plan_(plan) {
  if (plan.convention == Convention::FastCall || plan.convention == Convention::VectorCall)
    generals_ = {Location::Rcx, Location::Rdx};
  else if (plan.convention == Convention::ThisCall)
    generals_ = {Location::Rcx};
  else if (signature.isVariadic)
    generals_.clear();
  if (plan.convention == Convention::VectorCall)
    vectors_ = {0, 1, 2, 3, 4, 5};
  if (signature.isVariadic)
    vectors_.clear();
}

bool Win32Placer::takeRegister(Piece &piece) {
  std::deque<uint64_t> &free = piece.location.kind == Location::Kind::Vector ? vectors_ : generals_;
  if (free.empty())
    return false;
  piece.location.index = free.front();
  free.pop_front();
  return true;
}

bool Win32Placer::hasRegistersFor(const Passing &passing) const {
  const bool isVector = passing.pieces.front().location.kind == Location::Kind::Vector;
  return passing.pieces.size() <= (isVector ? vectors_ : generals_).size();
}

void Win32Placer::putOnStack(Piece &piece, uint64_t size, uint64_t alignment) {
  piece.location = {Location::Kind::Stack, alignUp(plan_.stackSize, alignment)};
  plan_.stackSize = piece.location.index + alignUp(size, x86Word);
}

void Win32Placer::place(Passing &passing, const Type &type) {
  if (passing.pieces.empty())
    return;
  if (passing.idleWords != 0)
    generals_.pop_front();
  Piece &first = passing.pieces.front();
  if (passing.is<Passing::OnStack>())
    return putOnStack(first, type.size);
  if (passing.is<Passing::ByReference>())
    first.location.kind = Location::Kind::General;
  // __thiscall gives ECX to the first word that is not the result's address.
  bool wantsRegisters =
      passing.grant() == Grant::Registers || (first.carrier.lanes != 0 && !signature_.isVariadic);
  if (plan_.convention == Convention::ThisCall && first.location.kind == Location::Kind::General)
    wantsRegisters = &passing != &plan_.result;
  // An argument area that the caller builds holds whole values.
  if (plan_.buildsInPlace && !hasRegistersFor(passing)) {
    wantsRegisters = false;
    grantIn(passing) = Grant::None;
  }

  for (Piece &piece : passing.pieces) {
    const bool isFloatMember = plan_.convention == Convention::VectorCall && type.record &&
                               piece.location.kind == Location::Kind::Vector;
    if ((wantsRegisters || isFloatMember) && piece.carrier.kind != Carrier::Kind::X87 &&
        takeRegister(piece))
      continue;
    // A vector that finds no register after all fills the room of one.
    const uint64_t size = piece.carrier.size();
    const uint64_t room = piece.carrier.lanes && wantsRegisters ? std::max<uint64_t>(size, 16) : 0;
    putOnStack(piece, std::max(size, room), room && !signature_.isVariadic ? room : x86Word);
  }
}

void Win32Placer::placeVectorAggregate(Passing &passing, const Type &type) {
  if (!hasRegistersFor(passing)) {
    passing = x86Address(type);
    return putOnStack(passing.pieces.front(), x86Word);
  }
  for (Piece &piece : passing.pieces)
    takeRegister(piece);
}

} // namespace

CallPlan planWin32(const Target &target, const Signature &signature) {
  CallPlan plan;
  plan.convention = conventionOn(target, signature);
  plan.calleePops = popsArguments(plan.convention);
  Win32Classifier classifier(target, signature);
  plan.result = classifier.classifyResult();
  plan.resultFollowsThis = classifier.resultIsClass() && signature.isInstanceMethod;
  plan.parameters = classifier.classifyParameters();
  const size_t count = plan.parameters.size();
  plan.buildsInPlace = buildsInPlace(target, signature);
  plan.calleePopsResultAddress = target.isX86Linux() && !plan.calleePops &&
                                 plan.result.is<Passing::ByReference>() &&
                                 plan.result.grant() == Grant::None;
  // Its registers are handed out by `placeInBanks`.
  if (plan.convention == Convention::RegCall)
    return plan;

  Win32Placer placer(signature, plan);
  const size_t resultPosition = plan.resultFollowsThis ? 1 : 0;
  for (size_t index = 0; index <= count; ++index) {
    if (index == resultPosition && plan.result.is<Passing::ByReference>())
      placer.place(plan.result, *signature.result);
    if (index < count && !plan.parameters[index].is<Passing::VectorAggregate>())
      placer.place(plan.parameters[index], *signature.parameters[index]);
  }
  for (size_t index = 0; index < count; ++index)
    if (plan.parameters[index].is<Passing::VectorAggregate>())
      placer.placeVectorAggregate(plan.parameters[index], *signature.parameters[index]);
  return plan;
}

} // namespace tenon::abi
