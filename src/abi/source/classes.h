// Declaring classes, functions and variables.
#pragma once

#include "abi/source/types.h"

namespace tenon::abi {

enum class Language : uint8_t { C, Cxx };

/// Finds the class of that name, or declares it.
Result<Class *> declareClass(const Name &name, Class::Keyword keyword, Language language);

/// Refuses a class that is complete, and can no longer change.
[[nodiscard]] MaybeError checkOpen(const Class &owner);
[[nodiscard]] MaybeError addBase(Class &owner, const Class &base, BaseKind kind, Access access);
/// `name` is that of a class, or of a class template.
[[nodiscard]] MaybeError addFriend(Class &owner, const Name &name);
/// `field` needs no type.
Result<const DataMember *> addField(Class &owner, DataMember member, Field field);
/// Finds what the method overrides, which makes it virtual.
Result<const Function *> addMethod(Class &owner, Function method);
/// Declares the destructor if there is none, derives the class's facts and lays it out.
[[nodiscard]] MaybeError completeClass(Class &owner);

/// These give the earlier declaration, if there is one.
Result<const Function *> declareFunction(Function function);
Result<const Variable *> declareVariable(const Variable &variable);
Result<const Function *> specialize(const Function &pattern, Arguments arguments);

/// Equal for methods of any classes if one could override the other.
uint64_t signatureNumberOf(const Function &method);
/// Sets what follows from the special members of `owner` and of its parts. It must be laid out
/// between the two.
void deriveFactsForLayout(Class &owner);
void deriveFactsForCalls(Class &owner);

} // namespace tenon::abi
