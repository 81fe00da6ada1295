// Making names and source types, and lowering the types into the model.
#pragma once

#include "abi/source/context.h"

#include <span>
#include <string_view>

namespace tenon::abi {

using Types = std::span<const SourceType *const>;
using Arguments = std::span<const TemplateArgument *const>;

/// Adds `part` to `whole`, and refuses a whole that has grown too large.
[[nodiscard]] MaybeError addComplexity(Complexity &whole, Complexity part);

bool isIdentifier(std::string_view text);
/// `identifier` is not checked.
const Name &nameIn(Context &context, const Name *scope, std::string_view identifier);
/// Splits `path` at each "::", and checks its parts.
Result<const Name *> parseName(Context &context, const Name *scope, std::string_view path);
Result<const Name *> specialize(const Name &pattern, Arguments arguments);
Result<const TemplateArgument *> makeArgument(TemplateArgument argument);

const SourceType &builtinType(Context &context, Builtin builtin);
/// `size_t`.
const SourceType &sizeType(Context &context);
const SourceType &classType(const Class &declared);
const SourceType &templateParameterType(Context &context, unsigned index);
/// Those of an array are its elements'.
Qualifiers qualifiersOf(const SourceType &type);
/// Qualifiers on a reference or a function are dropped, as in a template.
const SourceType &qualified(const SourceType &type, Qualifiers qualifiers);
/// `kind` is Pointer or one of the references. A reference to a reference collapses.
Result<const SourceType *> indirectType(SourceType::Kind kind, const SourceType &pointee);
/// `kind` is Array, Vector, Complex or Atomic.
Result<const SourceType *> sequenceType(SourceType::Kind kind, const SourceType &element,
                                        uint64_t count);
Result<const SourceType *> memberPointerType(const Class &owner, const SourceType &member);
Result<const SourceType *> enumType(const Name &name, const SourceType &underlying);
Result<const SourceType *> functionType(const SourceType &result, Types parameters,
                                        FunctionTraits traits);
/// `type` with each template parameter replaced by its argument.
Result<const SourceType *> substitute(const SourceType &type, Arguments arguments);

/// Refuses an incomplete class, with the failure that keeps it so if there was one.
[[nodiscard]] MaybeError checkComplete(const Class &owner);
/// Fails for a type that is incomplete, except for void. A reference gives a pointer.
Result<const Type *> modelTypeOf(const SourceType &type);
/// Microsoft's model for pointers to members of the class.
Inheritance inheritanceOf(const Class &owner);

/// On 32-bit x86, where methods have another default than functions, the default by its name.
Convention conventionOf(const SourceType &function, Callee callee);
/// `type`, less a convention that it would have anyway, so that equal types are identical.
const SourceType &withoutUsualConvention(const SourceType &type, Callee callee);

} // namespace tenon::abi
