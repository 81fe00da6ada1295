// Which calling conventions a function type may have.
#include "abi/source/conventions.h"

#include "abi/callconv/call_plan.h"

#include <limits>

namespace tenon::abi {
namespace {

/// Compilers accept the conventions of the other x86, and take them for the default.
bool isIgnored(const Target &target, Convention convention) {
  if (target.isX86())
    return convention == Convention::SystemV || convention == Convention::Win64;
  return convention == defaultConventionOf(target) || convention == Convention::Cdecl ||
         convention == Convention::StdCall || convention == Convention::FastCall ||
         convention == Convention::ThisCall;
}

bool isAvailable(const Target &target, Convention convention) {
  switch (convention) {
  case Convention::SystemV:
  case Convention::VectorCall:
  case Convention::RegCall:
    return !target.isAArch64();
  // Microsoft's symbols have no code for these two.
  case Convention::IntelOclBicc:
    return !target.isAArch64() && !target.isMicrosoft();
  case Convention::PreserveAll:
    return !target.isX86() && !target.isMicrosoft();
  case Convention::PreserveMost:
  case Convention::PreserveNone:
  case Convention::SwiftAsync:
    return !target.isX86();
  default:
    return true;
  }
}

bool isSwifts(Convention convention) {
  return convention == Convention::Swift || convention == Convention::SwiftAsync;
}

} // namespace

MaybeError settleConvention(const Target &target, FunctionTraits &traits) {
  Convention &convention = traits.convention;
  if (isIgnored(target, convention))
    convention = Convention::Default;
  if (!isAvailable(target, convention))
    return Error{"the target has no such calling convention"};
  if (traits.isVariadic && convention == Convention::VectorCall)
    return Error{"a __vectorcall function cannot be variadic"};
  if (traits.isVariadic && convention == Convention::ThisCall)
    return Error{"a __thiscall function cannot be variadic"};
  if (traits.isVariadic && (convention == Convention::RegCall || isSwifts(convention)))
    return Error{"a __regcall function, or one of Swift's, cannot be variadic"};
  if (traits.swift != SwiftParameters() && !isSwifts(convention))
    return Error{"only a function with one of Swift's conventions has roles"};
  if (traits.swift.errorResult != 0 && convention != Convention::Swift)
    return Error{"only a swiftcall function has an error result"};
  if (traits.registerCount != 0 && !target.isX86())
    return Error{"only 32-bit x86 has regparm"};
  if (traits.registerCount != 0 &&
      (convention == Convention::FastCall || convention == Convention::ThisCall))
    return Error{"a __fastcall or __thiscall function cannot have regparm"};
  // Only the caller knows how much to pop.
  if (traits.isVariadic && target.isX86() && convention != Convention::IntelOclBicc)
    convention = Convention::Default;
  return std::nullopt;
}

MaybeError giveSwiftRole(const SourceType &function, size_t index, SwiftRole role,
                         SwiftParameters &roles) {
  if (index >= function.parameters.size() || index >= std::numeric_limits<uint8_t>::max())
    return Error{"the function has no parameter " + std::to_string(index) +
                 " that can have a role"};
  const auto isPointer = [](const SourceType &type) {
    return type.is(SourceType::Kind::Pointer) || type.isReference();
  };
  const SourceType &type = *function.parameters[index];
  if (!isPointer(type) || roles.roleOf(index) != SwiftRole::None)
    return Error{"only a pointer or a reference can have a role, and only one"};
  if (role == SwiftRole::IndirectResult && index != roles.indirectResults)
    return Error{"the indirect results must come first"};
  if (role == SwiftRole::ErrorResult &&
      (index == 0 || index != roles.context || !isPointer(*type.element)))
    return Error{"an error result must follow the context, and point to a pointer"};
  uint8_t &number = role == SwiftRole::IndirectResult ? roles.indirectResults
                    : role == SwiftRole::Context      ? roles.context
                    : role == SwiftRole::AsyncContext ? roles.asyncContext
                                                      : roles.errorResult;
  if (number != 0 && role != SwiftRole::IndirectResult)
    return Error{"another parameter has that role"};
  number = static_cast<uint8_t>(index + 1);
  return std::nullopt;
}

} // namespace tenon::abi
