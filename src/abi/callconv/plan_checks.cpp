// What holds for every call plan, whichever planner made it.
#include "abi/callconv/plan_checks.h"

#include "base/check.h"

#include <array>
#include <bit>

namespace tenon::abi {
namespace {

void checkPieces(const Passing &passing) {
  check(passing.is<Passing::Ignored>() == passing.pieces.empty(),
        "a value has pieces unless it is ignored");
  if (!passing.is<Passing::OnStack, Passing::ByReference>())
    return;
  check(passing.pieces.size() == 1, "a value in memory has one piece");
  check(std::has_single_bit(passing.alignment), "a value in memory has an alignment");
  check(passing.is<Passing::OnStack>() ? passing.startsOnStack() : passing.pieces[0].isAddress,
        "a value in memory is on the stack or behind an address");
}

/// The places that the caller has filled so far.
class FilledPlaces {
public:
  explicit FilledPlaces(const CallPlan &plan) : stackSize_(plan.stackSize) {}

  void add(const Passing &passing) {
    for (const Piece &piece : passing.pieces) {
      add(piece.location);
      if (piece.copy)
        add(*piece.copy);
    }
  }

private:
  void add(Location location) {
    if (location.kind == Location::Kind::Stack) {
      check(location.index <= stackSize_, "an argument on the stack starts in the argument area");
      return;
    }
    uint64_t &filled = registers_.at(static_cast<size_t>(location.kind));
    check(location.index < 64 && (filled >> location.index & 1) == 0,
          "a register holds one argument");
    filled |= uint64_t{1} << location.index;
  }

  uint64_t stackSize_;
  /// A bit for each register, by the kind of location.
  std::array<uint64_t, 3> registers_ = {};
};

} // namespace

void checkPlan(const Signature &signature, const CallPlan &plan) {
  check(plan.parameters.size() == signature.parameters.size(), "a plan places every parameter");
  check(!plan.result.is<Passing::OnStack, Passing::Block, Passing::VectorAggregate>(),
        "a result travels in none of the ways that are for arguments");
  check(!plan.resultFollowsThis ||
            (plan.result.is<Passing::ByReference>() && !plan.parameters.empty()),
        "a result that follows 'this' has an address, and a 'this' to follow");
  checkPieces(plan.result);
  if (!plan.isLocated)
    return;
  FilledPlaces places(plan);
  if (plan.result.is<Passing::ByReference>())
    places.add(plan.result);
  for (const Passing &parameter : plan.parameters) {
    checkPieces(parameter);
    places.add(parameter);
  }
}

} // namespace tenon::abi
