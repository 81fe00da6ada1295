// Intel's __regcall on x86-64, as Clang has it. That of 32-bit x86 is in win32.cpp.
//
// A value is classified as by the system's C convention, with more registers to spend, except:
//
//   Linux     a struct travels as its members, each in a register of its own
//   Windows   up to four floats or vectors of one kind travel as their members
#include "abi/callconv/eightbytes.h"
#include "abi/callconv/member_pieces.h"
#include "abi/callconv/vector_aggregate.h"

#include <algorithm>

namespace tenon::abi {
namespace {

constexpr uint64_t regCallGenerals = 11;
constexpr uint64_t regCallVectors = 16;
/// Clang has no limit, and makes an argument of each byte.
constexpr uint64_t largestRegCallStruct = 1 << 16;

struct RegisterCount {
  uint64_t generals = 0;
  uint64_t vectors = 0;

  void add(const std::vector<Piece> &pieces) {
    for (const Piece &piece : pieces) {
      generals += piece.location.kind == Location::Kind::General;
      vectors += piece.location.kind == Location::Kind::Vector;
    }
  }
};

Passing asMembers(std::vector<Piece> members) {
  return members.empty() ? Passing()
                         : Passing{.way = Passing::Coerced{}, .pieces = std::move(members)};
}

bool isStruct(const Type &type) {
  return type.is(TypeKind::Record) && !type.record->isUnion && !needsAddress(type);
}

/// A result with more members than there are registers goes to memory after all.
bool fitsRegCallResult(const std::vector<Piece> &members) {
  RegisterCount used;
  uint64_t x87 = 0;
  for (const Piece &member : members) {
    const Carrier::Kind kind = member.carrier.kind;
    const bool isScalar = member.carrier.lanes <= 1;
    const bool mayUseX87 =
        isScalar && (kind == Carrier::Kind::Float || kind == Carrier::Kind::Double);
    if (isScalar && kind <= Carrier::Kind::Pointer)
      used.generals += alignUp(member.carrier.size(), 8) / 8;
    else if (kind == Carrier::Kind::X87 || (mayUseX87 && used.vectors >= regCallVectors))
      ++x87;
    else
      ++used.vectors;
  }
  return used.generals <= regCallGenerals && used.vectors <= regCallVectors && x87 <= 2;
}

class SystemVRegCall {
public:
  SystemVRegCall(const Target &target, const Signature &signature)
      : target_(target), signature_(signature) {}

  Passing classifyResult();
  Passing classifyParameter(const Type &declared);

private:
  bool countMembers(const Record &record, RegisterCount &needed) const;
  bool spend(RegisterCount needed);
  bool spendOnMembers(const Type &type);

  const Target &target_;
  const Signature &signature_;
  RegisterCount left_{regCallGenerals, regCallVectors};
};

/// Each member counts as an argument of its own would. False if one sends the struct to memory.
bool SystemVRegCall::countMembers(const Record &record, RegisterCount &needed) const {
  if (record.layout.isDynamic() || record.facts.hasFlexibleArray)
    return false;
  const auto countBase = [&](const Base &base) { return countMembers(*base.record, needed); };
  const auto countField = [&](const Field &field) {
    const Type &type = plainType(*field.type);
    if (type.is(TypeKind::Record) && !type.record->isUnion)
      return countMembers(*type.record, needed);
    const Classification classification =
        classifyEightbytes(target_, type, target_.vectorRegisterSize);
    const auto *pieces = std::get_if<Eightbytes>(&classification);
    // Clang charges nothing for a long array.
    if (!pieces)
      return type.is(TypeKind::Array) && type.size > 16;
    needed.add(*pieces);
    return type.is(TypeKind::Float) || pieces->empty() ||
           pieces->front().location.kind != Location::Kind::X87;
  };
  return std::ranges::all_of(record.bases, countBase) &&
         std::ranges::all_of(record.fields, countField);
}

bool SystemVRegCall::spend(RegisterCount needed) {
  if (needed.generals > left_.generals || needed.vectors > left_.vectors)
    return false;
  left_ = {left_.generals - needed.generals, left_.vectors - needed.vectors};
  return true;
}

bool SystemVRegCall::spendOnMembers(const Type &type) {
  RegisterCount needed;
  return type.size <= largestRegCallStruct && countMembers(*type.record, needed) && spend(needed);
}

Passing SystemVRegCall::classifyResult() {
  const Type &type = plainType(*signature_.result);
  Passing passing = passByReference(type);
  if (isStruct(type) && spendOnMembers(type)) {
    std::vector<Piece> members = memberPiecesOf(type);
    return fitsRegCallResult(members) ? asMembers(std::move(members)) : passing;
  }
  if (!isStruct(type) &&
      !(type.is(TypeKind::Complex) && carrierOf(*type.element).kind == Carrier::Kind::X87))
    passing = planSystemV(target_, {.result = signature_.result, .parameters = {}}).result;
  if (passing.is<Passing::ByReference>())
    --left_.generals;
  return passing;
}

Passing SystemVRegCall::classifyParameter(const Type &declared) {
  const Type &type = parameterType(declared);
  const Passing copy{.way = Passing::OnStack{},
                     .alignment = static_cast<uint32_t>(std::max<uint64_t>(type.alignment, 8)),
                     .pieces = {{0, integerCarrier(8), {}}}};
  if (isStruct(type)) {
    if (spendOnMembers(type))
      return asMembers(memberPiecesOf(type));
  } else {
    const Type nothing;
    Passing passing =
        planSystemV(target_, {.result = &nothing, .parameters = {&declared}}).parameters[0];
    RegisterCount needed;
    needed.add(passing.pieces);
    const bool isScalar = !type.is(TypeKind::Record) && !type.is(TypeKind::Complex) &&
                          !type.is(TypeKind::MethodPointer) && !type.is(TypeKind::BitInt);
    if (!passing.is<Passing::OnStack>() && (spend(needed) || isScalar || needsAddress(type)))
      return passing;
  }
  const bool isOneWord = type.size != 0 && type.size <= 8 && type.alignment <= 8;
  return left_.generals == 0 && isOneWord ? asMembers({{0, integerCarrier(type.size), {}}}) : copy;
}

CallPlan classifyForWindows(const Target &target, const Signature &signature) {
  CallPlan plan = planWin64(target, signature);
  const Type &result = plainType(*signature.result);
  std::vector<Piece> members = homogeneousMembersOf(result);
  if (!members.empty() && !plan.result.is<Passing::Direct>() &&
      !microsoftReturnsInMemory(target, signature, /*isVectorAggregate=*/true))
    plan.result = asMembers(std::move(members));
  uint64_t vectorsLeft = regCallVectors;
  for (size_t index = 0; index < plan.parameters.size(); ++index) {
    const Type &type = parameterType(*signature.parameters[index]);
    members = needsAddress(type) ? std::vector<Piece>() : homogeneousMembersOf(type);
    if (members.size() > vectorsLeft) {
      plan.parameters[index] = passByReference(type);
    } else if (!members.empty()) {
      vectorsLeft -= members.size();
      if (!plan.parameters[index].is<Passing::Direct>())
        plan.parameters[index] = asMembers(std::move(members));
    }
  }
  return plan;
}

} // namespace

CallPlan classifyRegCall(const Target &target, const Signature &signature) {
  if (target.system == System::Windows)
    return classifyForWindows(target, signature);
  SystemVRegCall classifier(target, signature);
  CallPlan plan;
  plan.result = classifier.classifyResult();
  for (const Type *parameter : signature.parameters)
    plan.parameters.push_back(classifier.classifyParameter(*parameter));
  return plan;
}

} // namespace tenon::abi
