// Works out from a class's members what a C++ compiler would know of its triviality.
#include "abi/source/classes.h"

#include "abi/source/copiers.h"

#include <algorithm>

namespace tenon::abi {
namespace {

/// A base, or a field of class type.
struct ClassPart {
  const Class *of = nullptr;
  /// Null for a base.
  const DataMember *field = nullptr;
};

std::vector<ClassPart> classPartsOf(const Class &owner) {
  const Record &record = *owner.record;
  std::vector<ClassPart> parts;
  parts.reserve(record.bases.size());
  for (const Base &base : record.bases)
    parts.push_back({&classOf(*base.record)});
  for (const DataMember *field : owner.fields)
    if (const Type &element = record.fields[field->index].type->innermostElement();
        element.is(TypeKind::Record))
      parts.push_back({&classOf(*element.record), field});
  return parts;
}

/// Whether `user` is nested in `owner`, is a friend of it, or is nested in a friend.
bool hasFullAccess(const Class &user, const Class &owner) {
  for (const Name *name = user.name; name; name = name->scope)
    if (name == owner.name || std::ranges::any_of(owner.friends, [&](const Name *befriended) {
          return befriended == name || befriended == name->pattern;
        }))
      return true;
  return false;
}

bool hasNonTrivialCopier(const Class &owner) {
  return outcomeOf(owner, Operation::Copy) == Special::NonTrivial ||
         outcomeOf(owner, Operation::Move) == Special::NonTrivial;
}

class SpecialMembers {
public:
  explicit SpecialMembers(const Class &owner) : owner_(owner), parts_(classPartsOf(owner)) {}

  bool declares(Operation operation) const {
    return std::ranges::any_of(owner_.functions, [&](const Function *function) {
      return operationOf(*function) == operation;
    });
  }

  bool provides(Operation operation) const {
    return std::ranges::any_of(owner_.functions, [&](const Function *function) {
      return operationOf(*function) == operation && function->isUserProvided();
    });
  }

  /// The declared ones, and the implicit ones.
  std::vector<Copier> copiers() const {
    std::vector<Copier> all;
    const auto addDefaulted = [&](Operation operation, Qualifiers source,
                                  const Function *declared) {
      const Special outcome = byDefault(operation, source);
      // A defaulted move that would be deleted gives way to the copy.
      if (operation != Operation::Move || outcome != Special::Deleted)
        all.push_back({operation, source, outcome, declared});
    };
    for (const Function *function : owner_.functions) {
      const Operation operation = operationOf(*function);
      if (operation == Operation::Other || operation == Operation::MoveAssignment)
        continue;
      const Qualifiers source = sourceQualifiersOf(*function);
      if (function->isDefaulted)
        addDefaulted(operation, source, function);
      else
        all.push_back({operation, source,
                       function->isDeleted ? Special::Deleted : Special::NonTrivial, function});
    }
    const bool declaresMove = declares(Operation::Move) || declares(Operation::MoveAssignment);
    for (const Operation operation : {Operation::Copy, Operation::CopyAssignment}) {
      if (declares(operation))
        continue;
      const Qualifiers source{.isConst = partsTakeConst(operation)};
      all.push_back(
          {operation, source, declaresMove ? Special::Deleted : byDefault(operation, source)});
    }
    if (!declaresMove && !declares(Operation::Copy) && !declares(Operation::CopyAssignment) &&
        owner_.destructor->isImplicit)
      addDefaulted(Operation::Move, {}, nullptr);
    return all;
  }

  bool holdsNonTrivialCopier() const {
    return std::ranges::any_of(parts_, [](const ClassPart &part) {
      return part.of->holdsNonTrivialCopier || hasNonTrivialCopier(*part.of);
    });
  }

  bool hasTrivialDestructor() const {
    return !owner_.destructor->isUserProvided() && !owner_.destructor->isVirtual &&
           std::ranges::all_of(parts_, [](const ClassPart &part) {
             return part.of->record->facts.hasTrivialDestructor;
           });
  }

private:
  bool partsTakeConst(Operation operation) const {
    return std::ranges::all_of(parts_, [&](const ClassPart &part) {
      return std::ranges::any_of(part.of->copiers, [&](const Copier &copier) {
        return copier.operation == operation && copier.source.isConst;
      });
    });
  }

  bool mayUse(const ClassPart &part, const Function &member) const {
    return !member.isDeleted &&
           (member.access <= (part.field ? Access::Public : Access::Protected) ||
            hasFullAccess(owner_, *part.of));
  }

  /// What becomes of a part. An operation that the class may not use counts as deleted, and so does
  /// the construction of a part that it may not destroy.
  Special resolvedIn(const ClassPart &part, Operation operation, Qualifiers source) const {
    const Copier *copier = selectCopier(
        *part.of, operation, part.field ? qualifiersWithin(source, *part.field) : source);
    if (!copier || (copier->declared && !mayUse(part, *copier->declared)) ||
        (operation != Operation::CopyAssignment && !mayUse(part, *part.of->destructor)))
      return Special::Deleted;
    return copier->outcome;
  }

  static bool blocks(const SourceType &field, Operation operation) {
    if (operation == Operation::CopyAssignment)
      return field.isReference() || qualifiersOf(field).isConst;
    return operation == Operation::Copy && field.is(SourceType::Kind::RValueReference);
  }

  Special byDefault(Operation operation, Qualifiers source) const {
    auto anyPartIs = [&](Special wanted) {
      return std::ranges::any_of(parts_, [&](const ClassPart &part) {
        return resolvedIn(part, operation, source) == wanted;
      });
    };
    bool isNonTrivial = anyPartIs(Special::NonTrivial) || owner_.record->layout.isDynamic();
    // One that takes a const source is deleted if the implicit one would not
    // ([dcl.fct.def.default]).
    bool isDeleted = anyPartIs(Special::Deleted) ||
                     (source.isConst && !partsTakeConst(operation)) ||
                     (isNonTrivial && owner_.record->isUnion) ||
                     std::ranges::any_of(owner_.fields, [&](const DataMember *field) {
                       return blocks(*field->type, operation);
                     });
    if (isDeleted)
      return Special::Deleted;
    return isNonTrivial ? Special::NonTrivial : Special::Trivial;
  }

  const Class &owner_;
  std::vector<ClassPart> parts_;
};

bool providesConstructor(const Class &owner) {
  return std::ranges::any_of(owner.functions, [](const Function *function) {
    return function->is(Function::Kind::Constructor) && function->isUserProvided();
  });
}

/// No constructor, base, virtual method or hidden field.
bool isAggregateLike(const Class &owner) {
  const Record &record = *owner.record;
  return !providesConstructor(owner) && record.bases.empty() && record.methods.empty() &&
         std::ranges::all_of(owner.fields, [](const DataMember *field) {
           return field->access == Access::Public || field->name.empty();
         });
}

/// GCC also counts an explicit constructor that is defaulted or deleted, and an unnamed bit-field
/// that is not public.
bool spoilsPodForGcc(const Class &owner) {
  return owner.context->model.target().followsGcc() &&
         (std::ranges::any_of(owner.functions, &Function::isExplicit) ||
          std::ranges::any_of(owner.fields, [](const DataMember *field) {
            return field->access != Access::Public;
          }));
}

} // namespace

void deriveFactsForLayout(Class &owner) {
  ClassFacts &facts = owner.record->facts;
  facts.declaresStructor = !owner.destructor->isImplicit ||
                           std::ranges::any_of(owner.functions, [](const Function *function) {
                             return function->is(Function::Kind::Constructor);
                           });
  facts.isPod =
      isAggregateLike(owner) && !spoilsPodForGcc(owner) && !owner.destructor->isUserProvided() &&
      !SpecialMembers(owner).provides(Operation::CopyAssignment) &&
      std::ranges::none_of(owner.fields,
                           [](const DataMember *field) {
                             return field->hasInitializer || field->type->isReference();
                           }) &&
      std::ranges::all_of(classPartsOf(owner),
                          [](const ClassPart &part) { return part.of->record->facts.isPod; });
  facts.isLikeC = facts.isPod && owner.keyword != Class::Keyword::Class && !owner.name->pattern &&
                  std::ranges::all_of(owner.functions, &Function::isImplicit);
}

void deriveFactsForCalls(Class &owner) {
  SpecialMembers members(owner);
  owner.copiers = members.copiers();
  const Special copying = outcomeOf(owner, Operation::Copy);
  const Special moving = outcomeOf(owner, Operation::Move);
  const Special assigning = outcomeOf(owner, Operation::CopyAssignment);

  ClassFacts &facts = owner.record->facts;
  facts.hasTrivialDestructor = members.hasTrivialDestructor();
  const bool copiesBytes = !hasNonTrivialCopier(owner);
  facts.isTriviallyCopyable = copiesBytes && facts.hasTrivialDestructor &&
                              assigning != Special::NonTrivial &&
                              !members.provides(Operation::MoveAssignment);
  facts.canPassInRegisters = copiesBytes && facts.hasTrivialDestructor &&
                             (copying == Special::Trivial || moving == Special::Trivial);
  const Target &target = owner.context->model.target();
  // GCC counts the non-trivial constructors of a part even where the class would call others.
  owner.holdsNonTrivialCopier = members.holdsNonTrivialCopier();
  if (target.followsGcc() && owner.holdsNonTrivialCopier)
    facts.canPassInRegisters = false;
  if (!target.isMicrosoft())
    return;
  // Win64 asks only for one trivial copy constructor, and lets a destructor pass if a register
  // holds all.
  const auto copiesTrivially = [](const Copier &copier) {
    return copier.operation == Operation::Copy && copier.outcome == Special::Trivial;
  };
  if (!target.isX86())
    facts.canPassInRegisters = std::ranges::any_of(owner.copiers, copiesTrivially) &&
                               (facts.hasTrivialDestructor || owner.record->layout.size <= 8);
  facts.isDestroyedByCallee = facts.isCxx;
  facts.isPlainForMicrosoftReturn =
      isAggregateLike(owner) && facts.hasTrivialDestructor && assigning == Special::Trivial;
}

} // namespace tenon::abi
