// Describing where the arguments and the result of a call travel.
#include "abi/callconv/plan_limits.h"
#include "abi/model/model.h"
#include "lower/describe/describer.h"
#include "lower/describe/source_text.h"
#include "lower/symbols/prototype.h"

namespace tenon::lower {
namespace {

using ArgumentRole = described::Argument::Role;

described::Piece describePiece(const abi::Piece &piece, abi::Architecture architecture) {
  std::string place = abi::nameOf(piece.location, architecture);
  if (piece.location.kind == abi::Location::Kind::Vector && piece.carrier.size() > 16)
    place.front() = piece.carrier.size() > 32 ? 'z' : 'y';
  return {std::move(place),     piece.offset,
          piece.carrier.size(), piece.carrier.kind,
          piece.carrier.lanes,  piece.copy ? abi::nameOf(*piece.copy, architecture) : ""};
}

described::Argument::Passing wayOf(const abi::Passing &passing) {
  using Way = described::Argument::Passing;
  if (passing.is<abi::Passing::Ignored>())
    return Way::Ignored;
  if (passing.pieces.front().isAddress)
    return Way::Address;
  return passing.is<abi::Passing::OnStack>() ? Way::StackCopy : Way::Value;
}

described::Argument describeArgument(Describer &describer, ArgumentRole role, clang::QualType type,
                                     const abi::Passing &passing) {
  described::Argument argument;
  argument.role = role;
  argument.type = describer.useOf(type);
  argument.passing = wayOf(passing);
  argument.extension = passing.extension();
  for (const abi::Piece &piece : passing.pieces)
    argument.pieces.push_back(
        describePiece(piece, describer.unit.module.model.target().architecture));
  return argument;
}

std::string_view hiddenArgumentName(abi::Role role) {
  if (role == abi::Role::Vtt)
    return "vtt";
  return role == abi::Role::MostDerived ? "is_most_derived" : "flags";
}

/// Gives the arguments the names and spellings of the declaration.
void nameArguments(Describer &describer, described::Call &call, const Prototype &prototype,
                   const clang::FunctionDecl *decl) {
  if (prototype.hasThis) {
    described::Argument &self = call.arguments.front();
    self.role = ArgumentRole::This;
    self.name = "this";
    self.type = describer.useOf(llvm::cast<clang::CXXMethodDecl>(decl)->getThisType());
  }
  if (prototype.hiddenPosition)
    call.arguments[*prototype.hiddenPosition].name =
        hiddenArgumentName(prototype.entry.additions.hidden);
  for (const auto [position, parameter, latest] : llvm::zip(
           prototype.positions, decl->parameters(), decl->getMostRecentDecl()->parameters())) {
    described::Argument &argument = call.arguments[position];
    argument.name = parameter->getName();
    // The caller of an old-style definition passes the promoted type.
    if (!parameter->isKNRPromoted())
      argument.type = describer.useOf(parameter->getType());
    if (const auto *array = describer.unit.ast.getAsConstantArrayType(parameter->getOriginalType());
        array && describer.reach)
      argument.arrayLength = array->getZExtSize();
    if (describer.reach && latest->hasDefaultArg())
      argument.defaultValue = tokenText(describer.unit.ast, latest->getDefaultArgRange());
  }
  if (describer.unit.ast.hasSameUnqualifiedType(prototype.result, decl->getReturnType()))
    call.result.type = describer.useOf(decl->getReturnType());
}

std::optional<described::Call> describePlan(Describer &describer, const Prototype &prototype) {
  if (!prototype.isComplete || !hasKnownConvention(describer.unit, prototype))
    return std::nullopt;
  const abi::CallPlan &plan = prototype.layout->plan;
  if (!abi::locatesEveryByte(describer.unit.module.model.target(), prototype.layout->signature,
                             plan))
    return std::nullopt;
  described::Call call{
      .convention = plan.convention,
      .arguments = {},
      .result = describeArgument(describer, ArgumentRole::Result, prototype.result, plan.result),
      .isVariadic = prototype.layout->signature.isVariadic,
      .stackSize = plan.stackSize,
      .calleePops = plan.calleePops,
      .calleePopsResultAddress = plan.calleePopsResultAddress,
      .buildsInPlace = plan.buildsInPlace};
  for (const auto [type, passing] : llvm::zip_equal(prototype.parameters, plan.parameters))
    call.arguments.push_back(describeArgument(describer, ArgumentRole::Hidden, type, passing));
  for (const unsigned position : prototype.positions)
    call.arguments[position].role = ArgumentRole::Declared;
  return call;
}

bool passesUnknown(Describer &describer, const clang::FunctionType *type) {
  bool isUnknown = describer.knowledge.isUnknown(type->getReturnType());
  if (const auto *prototype = llvm::dyn_cast<clang::FunctionProtoType>(type))
    for (const clang::QualType parameter : prototype->getParamTypes())
      isUnknown |= describer.knowledge.isUnknown(parameter);
  return isUnknown;
}

} // namespace

std::optional<described::Call> describeCall(Describer &describer, const clang::FunctionType *type) {
  if (passesUnknown(describer, type))
    return std::nullopt;
  return describePlan(describer, prototypeOf(describer.unit, type));
}

std::optional<described::Call> describeCall(Describer &describer, clang::GlobalDecl variant,
                                            const clang::FunctionDecl *decl) {
  if (passesUnknown(describer, decl->getType()->castAs<clang::FunctionType>()))
    return std::nullopt;
  const Prototype &prototype = prototypeOf(describer.unit, variant);
  std::optional<described::Call> call = describePlan(describer, prototype);
  if (call)
    nameArguments(describer, *call, prototype, decl);
  return call;
}

} // namespace tenon::lower
