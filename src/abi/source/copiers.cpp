// The constructors and assignments that copy or move a class, and the choice between them.
#include "abi/source/copiers.h"

#include "abi/source/types.h"

#include <algorithm>

namespace tenon::abi {
namespace {

bool includes(Qualifiers all, Qualifiers some) {
  return all.isConst >= some.isConst && all.isVolatile >= some.isVolatile;
}

bool acceptsSource(const Copier &copier, Operation operation, Qualifiers source) {
  const bool copiesRvalue = operation == Operation::Move && copier.operation == Operation::Copy &&
                            copier.source.isConst && !copier.source.isVolatile;
  return (copier.operation == operation || copiesRvalue) && includes(copier.source, source);
}

/// An rvalue reference binds better than an lvalue one, and then fewer qualifiers do.
bool bindsBetter(const Copier &copier, const Copier &rival) {
  if (copier.operation != rival.operation)
    return copier.operation == Operation::Move;
  return !includes(copier.source, rival.source) && includes(rival.source, copier.source);
}

} // namespace

Operation operationOf(const Function &method) {
  const bool isConstructor = method.is(Function::Kind::Constructor);
  const auto &parameters = method.type->parameters;
  if ((!isConstructor && method.name->identifier != "operator =") || parameters.empty() ||
      method.requiredCount() > 1 || method.type->mentionsTemplateParameter)
    return Operation::Other;
  const SourceType &parameter = *parameters.front();
  if ((parameter.isReference() ? parameter.element : &parameter)->unqualified != method.owner->type)
    return Operation::Other;
  if (parameter.is(SourceType::Kind::RValueReference))
    return isConstructor ? Operation::Move : Operation::MoveAssignment;
  return isConstructor ? Operation::Copy : Operation::CopyAssignment;
}

Qualifiers sourceQualifiersOf(const Function &method) {
  const SourceType &parameter = *method.type->parameters.front();
  return parameter.isReference() ? parameter.element->qualifiers : Qualifiers{.isConst = true};
}

Qualifiers qualifiersWithin(Qualifiers whole, const DataMember &field) {
  const Qualifiers own = qualifiersOf(*field.type);
  return {.isConst = own.isConst || (whole.isConst && !field.isMutable),
          .isVolatile = own.isVolatile || whole.isVolatile};
}

const Copier *selectCopier(const Class &owner, Operation operation, Qualifiers source) {
  const auto fits = [&](const Copier &copier) { return acceptsSource(copier, operation, source); };
  const auto best = std::ranges::find_if(owner.copiers, [&](const Copier &copier) {
    return fits(copier) && std::ranges::all_of(owner.copiers, [&](const Copier &rival) {
             return &rival == &copier || !fits(rival) || bindsBetter(copier, rival);
           });
  });
  return best == owner.copiers.end() ? nullptr : &*best;
}

Special outcomeOf(const Class &owner, Operation operation) {
  for (const Special outcome : {Special::NonTrivial, Special::Trivial})
    for (const Copier &copier : owner.copiers)
      if (copier.operation == operation && copier.outcome == outcome)
        return outcome;
  return Special::Deleted;
}

} // namespace tenon::abi
