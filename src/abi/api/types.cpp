// The C API: types.
#include "abi/api/support.h"
#include "abi/mangle/itanium_names.h"
#include "abi/mangle/microsoft_names.h"
#include "abi/source/conventions.h"

#include <bit>

namespace tenon::abi {
namespace {

constexpr unsigned qualifierFlags = TENON_CONST | TENON_VOLATILE | TENON_RESTRICT;
constexpr unsigned referenceFlags = TENON_LVALUE_THIS | TENON_RVALUE_THIS;
constexpr unsigned conventionFlags = TENON_SYSV_ABI | TENON_MS_ABI | TENON_VECTORCALL |
                                     TENON_CDECL | TENON_STDCALL | TENON_FASTCALL | TENON_THISCALL;
constexpr std::pair<unsigned, Convention> flaggedConventions[] = {
    {TENON_SYSV_ABI, Convention::SystemV},      {TENON_MS_ABI, Convention::Win64},
    {TENON_VECTORCALL, Convention::VectorCall}, {TENON_CDECL, Convention::Cdecl},
    {TENON_STDCALL, Convention::StdCall},       {TENON_FASTCALL, Convention::FastCall},
    {TENON_THISCALL, Convention::ThisCall}};

Qualifiers qualifiersIn(unsigned flags) {
  return {(flags & TENON_CONST) != 0, (flags & TENON_VOLATILE) != 0, (flags & TENON_RESTRICT) != 0};
}

FunctionTraits traitsIn(unsigned flags) {
  FunctionTraits traits{.thisQualifiers = qualifiersIn(flags),
                        .isVariadic = (flags & TENON_VARIADIC) != 0,
                        .isNoexcept = (flags & TENON_NOEXCEPT) != 0};
  if (flags & referenceFlags)
    traits.refQualifier = flags & TENON_LVALUE_THIS ? RefQualifier::LValue : RefQualifier::RValue;
  for (const auto [flag, convention] : flaggedConventions)
    if (flags & flag)
      traits.convention = convention;
  return traits;
}

const tenon_type *indirectTo(const tenon_type *pointee, SourceType::Kind kind) {
  Context *context = contextOf(pointee);
  return guarded(context,
                 [&] { return wrap(context->take(indirectType(kind, *unwrap(pointee)))); });
}

const tenon_type *sequenceOf(const tenon_type *element, SourceType::Kind kind, uint64_t count) {
  Context *context = contextOf(element);
  return guarded(context,
                 [&] { return wrap(context->take(sequenceType(kind, *unwrap(element), count))); });
}

/// `function`, with its traits as `change` leaves them.
template <typename Change> const tenon_type *withTraits(const tenon_type *function, Change change) {
  Context *context = contextOf(function);
  return guarded(context, [&]() -> const tenon_type * {
    const SourceType &type = *unwrap(function);
    if (!type.is(SourceType::Kind::Function))
      return context->fail("only a function type has a calling convention");
    FunctionTraits traits = type.traits;
    if (const MaybeError error = change(traits))
      return context->fail(error->message);
    return wrap(context->take(functionType(*type.element, type.writtenParameters, traits)));
  });
}

int64_t measure(const tenon_type *type, uint64_t Type::*extent) {
  Context *context = contextOf(type);
  return guarded(context, [&] {
    const Type *lowered = context->take(modelTypeOf(*unwrap(type)));
    if (lowered && !isComplete(*lowered))
      lowered = context->fail("void is incomplete");
    return lowered ? static_cast<int64_t>(lowered->*extent) : -1;
  });
}

} // namespace

extern "C" {

const tenon_type *tenon_type_builtin(tenon_context *context, tenon_builtin builtin) {
  Context *owner = unwrap(context);
  return guarded(owner, [&]() -> const tenon_type * {
    const Target &target = owner->model.target();
    const bool isInt128 = builtin == TENON_INT128 || builtin == TENON_UNSIGNED_INT128;
    if (static_cast<unsigned>(builtin) > TENON_SIZE_T || (isInt128 && target.isX86()) ||
        (builtin == TENON_FLOAT128 && (target.isMicrosoft() || target.isAArch64())))
      return owner->fail("the target has no builtin type " + std::to_string(builtin));
    if (builtin == TENON_SIZE_T)
      return wrap(&sizeType(*owner));
    static_assert(static_cast<int>(Builtin::NullPointer) == TENON_NULLPTR);
    return wrap(&builtinType(*owner, static_cast<Builtin>(builtin)));
  });
}

const tenon_type *tenon_type_qualified(const tenon_type *type, unsigned flags) {
  Context *context = contextOf(type);
  return guarded(context, [&]() -> const tenon_type * {
    if (!hasOnly(*context, flags, qualifierFlags))
      return nullptr;
    return wrap(&qualified(*unwrap(type), qualifiersIn(flags)));
  });
}

const tenon_type *tenon_type_pointer(const tenon_type *pointee) {
  return indirectTo(pointee, SourceType::Kind::Pointer);
}

const tenon_type *tenon_type_reference(const tenon_type *referent) {
  return indirectTo(referent, SourceType::Kind::LValueReference);
}

const tenon_type *tenon_type_rvalue_reference(const tenon_type *referent) {
  return indirectTo(referent, SourceType::Kind::RValueReference);
}

const tenon_type *tenon_type_member_pointer(const tenon_class *owner, const tenon_type *member) {
  Context *context = contextOf(owner, member);
  return guarded(context, [&] {
    return wrap(context->take(memberPointerType(*unwrap(owner), *unwrap(member))));
  });
}

const tenon_type *tenon_type_array(const tenon_type *element, uint64_t count) {
  return sequenceOf(element, SourceType::Kind::Array, count);
}

const tenon_type *tenon_type_vector(const tenon_type *element, uint64_t count) {
  return sequenceOf(element, SourceType::Kind::Vector, count);
}

const tenon_type *tenon_type_complex(const tenon_type *element) {
  return sequenceOf(element, SourceType::Kind::Complex, 0);
}

const tenon_type *tenon_type_atomic(const tenon_type *value) {
  return sequenceOf(value, SourceType::Kind::Atomic, 0);
}

const tenon_type *tenon_type_enum(const tenon_name *name, const tenon_type *underlying) {
  Context *context = contextOf(name, underlying);
  return guarded(context,
                 [&] { return wrap(context->take(enumType(*unwrap(name), *unwrap(underlying)))); });
}

const tenon_type *tenon_type_class(const tenon_class *declared) {
  return guarded(contextOf(declared), [&] { return wrap(unwrap(declared)->type); });
}

const tenon_type *tenon_type_function(const tenon_type *result, const tenon_type *const *parameters,
                                      size_t count, unsigned flags) {
  Context *context = contextOf(result);
  return guarded(context, [&]() -> const tenon_type * {
    auto all = unwrapAll(*context, parameters, count);
    if (!all || !hasOnly(*context, flags,
                         qualifierFlags | referenceFlags | conventionFlags | TENON_VARIADIC |
                             TENON_NOEXCEPT))
      return nullptr;
    if (std::popcount(flags & referenceFlags) > 1 || std::popcount(flags & conventionFlags) > 1)
      return context->fail(
          "a function type has at most one calling convention and one ref-qualifier");
    return wrap(context->take(functionType(*unwrap(result), *all, traitsIn(flags))));
  });
}

const tenon_type *tenon_type_with_regparm(const tenon_type *function, unsigned count) {
  return withTraits(function, [&](FunctionTraits &traits) -> MaybeError {
    if (count > 3)
      return Error{"regparm has at most three registers"};
    traits.registerCount = static_cast<uint8_t>(count);
    return std::nullopt;
  });
}

const tenon_type *tenon_type_with_convention(const tenon_type *function,
                                             tenon_convention convention) {
  return withTraits(function, [&](FunctionTraits &traits) -> MaybeError {
    using enum Convention;
    static constexpr Convention inOrder[] = {PreserveMost, PreserveAll, PreserveNone, IntelOclBicc,
                                             RegCall,      Swift,       SwiftAsync};
    if (static_cast<unsigned>(convention) >= std::size(inOrder))
      return Error{"there is no convention " + std::to_string(convention)};
    traits.convention = inOrder[convention];
    return std::nullopt;
  });
}

const tenon_type *tenon_type_with_swift_role(const tenon_type *function, size_t index,
                                             tenon_swift_role role) {
  return withTraits(function, [&](FunctionTraits &traits) -> MaybeError {
    static_assert(static_cast<int>(SwiftRole::ErrorResult) == TENON_SWIFT_ERROR_RESULT);
    if (role < TENON_SWIFT_INDIRECT_RESULT || role > TENON_SWIFT_ERROR_RESULT)
      return Error{"there is no role " + std::to_string(role)};
    return giveSwiftRole(*unwrap(function), index, static_cast<SwiftRole>(role), traits.swift);
  });
}

const tenon_type *tenon_type_template_parameter(tenon_context *context, unsigned index) {
  return guarded(unwrap(context),
                 [&] { return wrap(&templateParameterType(*unwrap(context), index)); });
}

int64_t tenon_type_size(const tenon_type *type) {
  return measure(type, &Type::size);
}

int64_t tenon_type_alignment(const tenon_type *type) {
  return measure(type, &Type::alignment);
}

const char *tenon_type_info_symbol(const tenon_type *type) {
  Context *context = contextOf(type);
  return guarded(context, [&]() -> const char * {
    const SourceType &described = *unwrap(type);
    if (described.mentionsTemplateParameter)
      return context->fail("a template parameter has no type_info");
    return keepText(*context, context->model.target().isMicrosoft()
                                  ? microsoft::typeInfoSymbol(described)
                                  : itanium::typeInfoSymbol(described));
  });
}

} // extern "C"
} // namespace tenon::abi
