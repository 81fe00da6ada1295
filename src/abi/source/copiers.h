// The constructors and assignments that copy or move a class, and the choice between them.
#pragma once

#include "abi/source/declarations.h"

namespace tenon::abi {

Operation operationOf(const Function &method);
/// The qualifiers of the object that such a method copies or moves from.
Qualifiers sourceQualifiersOf(const Function &method);
/// The qualifiers that `field` has within an object that has `whole`.
Qualifiers qualifiersWithin(Qualifiers whole, const DataMember &field);

/// What overload resolution picks for a source with such qualifiers, which is an rvalue if
/// `operation` is Move. Null if nothing fits, or if the choice is ambiguous.
const Copier *selectCopier(const Class &owner, Operation operation, Qualifiers source);
/// What all the copiers of one operation come to: NonTrivial if any is, and else Trivial if any is.
Special outcomeOf(const Class &owner, Operation operation);

} // namespace tenon::abi
