// What lies behind the handles of the C API.
#pragma once

#include "abi/source/context.h"
#include "tenon/abi.h"

namespace tenon::abi {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define TENON_HANDLE(Handle, Object)                                                               \
  inline Object *unwrap(Handle *handle) {                                                          \
    return reinterpret_cast<Object *>(handle);                                                     \
  }                                                                                                \
  inline const Object *unwrap(const Handle *handle) {                                              \
    return reinterpret_cast<const Object *>(handle);                                               \
  }                                                                                                \
  inline Handle *wrap(Object *object) {                                                            \
    return reinterpret_cast<Handle *>(object);                                                     \
  }                                                                                                \
  inline const Handle *wrap(const Object *object) {                                                \
    return reinterpret_cast<const Handle *>(object);                                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

TENON_HANDLE(tenon_context, Context)
TENON_HANDLE(tenon_name, Name)
TENON_HANDLE(tenon_argument, TemplateArgument)
TENON_HANDLE(tenon_type, SourceType)
TENON_HANDLE(tenon_class, Class)
TENON_HANDLE(tenon_field, DataMember)
TENON_HANDLE(tenon_function, Function)
TENON_HANDLE(tenon_variable, Variable)

#undef TENON_HANDLE

/// Whether `handle` is set and belongs to `context`. A null handle keeps the message of the failure
/// that made it.
template <typename Handle> bool belongsTo(Context &context, const Handle *handle) {
  if (handle && unwrap(handle)->context == &context)
    return true;
  if (handle || context.error.empty())
    context.fail(handle ? "a handle belongs to another context" : "a handle is null");
  return false;
}

/// The context of the handles, or null unless all are set and share one.
template <typename First, typename... Rest>
Context *contextOf(const First *first, const Rest *...rest) {
  Context *context = first ? unwrap(first)->context : nullptr;
  return context && (belongsTo(*context, rest) && ...) ? context : nullptr;
}

} // namespace tenon::abi
