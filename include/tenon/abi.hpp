// libtenon-abi for C++17 and later. It is inline code over tenon/abi.h, which documents each call
// and gives the flags and the plans.
//
// A Context owns everything that is made from it. The other classes are handles that may be copied
// freely. An operation that fails gives an empty handle, null, false or nullopt, and so does any
// operation on an empty handle; Context::error then has the first cause.
#pragma once

#include "tenon/abi.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenon {

/// What all handles have. `get` gives the C handle, as libtenon-emit takes it.
template <typename Raw> class Handle {
public:
  Handle(Raw *raw = nullptr) : raw_(raw) {}

  Raw *get() const { return raw_; }
  explicit operator bool() const { return raw_ != nullptr; }
  bool operator==(const Handle &other) const { return raw_ == other.raw_; }
  bool operator!=(const Handle &other) const { return raw_ != other.raw_; }

private:
  Raw *raw_;
};

namespace detail {

template <typename Wrapper> auto rawHandles(const std::vector<Wrapper> &handles) {
  std::vector<decltype(Wrapper().get())> raw;
  raw.reserve(handles.size());
  for (const Wrapper &handle : handles)
    raw.push_back(handle.get());
  return raw;
}

inline std::optional<uint64_t> unlessNegative(int64_t value) {
  return value < 0 ? std::nullopt : std::optional<uint64_t>(value);
}

} // namespace detail

struct Argument : Handle<const tenon_argument> {
  using Handle::Handle;
};

struct Name : Handle<const tenon_name> {
  using Handle::Handle;

  Name specialize(const std::vector<Argument> &arguments) const {
    return tenon_name_specialize(get(), detail::rawHandles(arguments).data(), arguments.size());
  }
  bool addTag(const std::string &tag, bool isNamespace = false) const {
    return tenon_name_add_tag(get(), tag.c_str(), isNamespace);
  }
  Argument asArgument(tenon_class_kind kind) const { return tenon_argument_template(get(), kind); }
};

struct Type : Handle<const tenon_type> {
  using Handle::Handle;

  Type qualified(unsigned flags) const { return tenon_type_qualified(get(), flags); }
  Type pointer() const { return tenon_type_pointer(get()); }
  Type reference() const { return tenon_type_reference(get()); }
  Type rvalueReference() const { return tenon_type_rvalue_reference(get()); }
  Type array(uint64_t count) const { return tenon_type_array(get(), count); }
  Type vector(uint64_t count) const { return tenon_type_vector(get(), count); }
  Type complex() const { return tenon_type_complex(get()); }
  Type atomic() const { return tenon_type_atomic(get()); }
  /// An enumeration with this underlying type.
  Type enumeration(Name name) const { return tenon_type_enum(name.get(), get()); }
  /// A function with this result.
  Type function(const std::vector<Type> &parameters = {}, unsigned flags = 0) const {
    return tenon_type_function(get(), detail::rawHandles(parameters).data(), parameters.size(),
                               flags);
  }
  /// These change a function type.
  Type withRegparm(unsigned count) const { return tenon_type_with_regparm(get(), count); }
  Type withConvention(tenon_convention convention) const {
    return tenon_type_with_convention(get(), convention);
  }
  Type withSwiftRole(size_t index, tenon_swift_role role) const {
    return tenon_type_with_swift_role(get(), index, role);
  }

  Argument asArgument() const { return tenon_argument_type(get()); }
  Argument valueAsArgument(int64_t value) const { return tenon_argument_integer(get(), value); }

  std::optional<uint64_t> size() const { return detail::unlessNegative(tenon_type_size(get())); }
  std::optional<uint64_t> alignment() const {
    return detail::unlessNegative(tenon_type_alignment(get()));
  }
  const char *typeInfoSymbol() const { return tenon_type_info_symbol(get()); }
  const tenon_member_pointer *nullMemberPointer() const { return tenon_member_pointer_null(get()); }
  const tenon_call_plan *callPlan(const std::vector<Type> &extra = {}) const {
    return tenon_type_call_plan(get(), detail::rawHandles(extra).data(), extra.size());
  }
};

struct Field : Handle<const tenon_field> {
  using Handle::Handle;

  const tenon_field_layout *layout() const { return tenon_field_get_layout(get()); }
  const tenon_member_pointer *memberPointer() const { return tenon_member_pointer_field(get()); }
};

struct Variable : Handle<const tenon_variable> {
  using Handle::Handle;

  static Variable declare(Name name, Type type, unsigned flags = 0) {
    return tenon_variable_declare(name.get(), type.get(), flags);
  }
  const char *symbol() const { return tenon_variable_symbol(get()); }
  const char *guardSymbol() const { return tenon_variable_guard_symbol(get()); }
  Argument asArgument() const { return tenon_argument_variable(get()); }
};

struct Function : Handle<const tenon_function> {
  using Handle::Handle;

  static Function declare(Name name, Type type, unsigned flags = 0) {
    return tenon_function_declare(name.get(), type.get(), flags);
  }
  Function specialize(const std::vector<Argument> &arguments) const {
    return tenon_function_specialize(get(), detail::rawHandles(arguments).data(), arguments.size());
  }
  Variable declareLocal(const std::string &name, Type type,
                        const tenon_local_numbers &numbers = {0, 0, 2}) const {
    return tenon_variable_declare_local(get(), name.c_str(), type.get(), &numbers);
  }
  Name name() const { return tenon_function_name(get()); }
  Argument asArgument() const { return tenon_argument_function(get()); }

  const char *symbol(tenon_variant variant = TENON_COMPLETE) const {
    return tenon_function_symbol(get(), variant);
  }
  std::optional<uint64_t> thisOffset(tenon_variant variant = TENON_COMPLETE) const {
    return detail::unlessNegative(tenon_function_this_offset(get(), variant));
  }
  const tenon_dispatch *dispatch(tenon_variant variant = TENON_COMPLETE) const {
    return tenon_function_dispatch(get(), variant);
  }
  const tenon_call_plan *callPlan(tenon_variant variant = TENON_COMPLETE,
                                  const std::vector<Type> &extra = {}) const {
    return tenon_function_call_plan(get(), variant, detail::rawHandles(extra).data(), extra.size());
  }
  const tenon_member_pointer *memberPointer() const { return tenon_member_pointer_method(get()); }
};

struct Class : Handle<tenon_class> {
  using Handle::Handle;

  static Class declare(Name name, tenon_class_kind kind = TENON_STRUCT) {
    return tenon_class_declare(name.get(), kind);
  }
  Type type() const { return tenon_type_class(get()); }
  Type memberPointer(Type member) const { return tenon_type_member_pointer(get(), member.get()); }

  bool setOption(tenon_class_option option, uint64_t value) const {
    return tenon_class_set_option(get(), option, value);
  }
  bool addBase(Class base, unsigned flags = 0) const {
    return tenon_class_add_base(get(), base.get(), flags);
  }
  Field addField(const std::string &name, Type type, unsigned flags = 0,
                 uint64_t alignment = 0) const {
    return tenon_class_add_field(get(), name.c_str(), type.get(), alignment, flags);
  }
  Field addBitField(const std::string &name, Type type, uint64_t width, unsigned flags = 0) const {
    return tenon_class_add_bit_field(get(), name.c_str(), type.get(), width, flags);
  }
  Function addMethod(const std::string &name, Type type, unsigned flags = 0) const {
    return tenon_class_add_method(get(), name.c_str(), type.get(), flags);
  }
  /// The last `defaultCount` parameters have default arguments.
  Function addConstructor(Type type, unsigned flags = 0, size_t defaultCount = 0) const {
    return tenon_class_add_constructor_with_defaults(get(), type.get(), defaultCount, flags);
  }
  Function addDestructor(unsigned flags = 0) const {
    return tenon_class_add_destructor(get(), flags);
  }
  Variable addVariable(const std::string &name, Type type, unsigned flags = 0) const {
    return tenon_class_add_variable(get(), name.c_str(), type.get(), flags);
  }
  bool addFriend(Name name) const { return tenon_class_add_friend(get(), name.get()); }
  bool complete() const { return tenon_class_complete(get()); }

  Function destructor() const { return tenon_class_destructor(get()); }
  const tenon_class_layout *layout() const { return tenon_class_get_layout(get()); }
  const tenon_adjustment *baseAdjustment(Class base) const {
    return tenon_class_base_adjustment(get(), base.get());
  }
  std::optional<uint64_t> baseOffset(Class base) const {
    return detail::unlessNegative(tenon_class_base_offset(get(), base.get()));
  }
  std::optional<std::vector<const tenon_table *>> tables() const {
    std::optional<uint64_t> count = detail::unlessNegative(tenon_class_table_count(get()));
    if (!count)
      return std::nullopt;
    std::vector<const tenon_table *> all;
    for (size_t index = 0; index < *count; ++index)
      all.push_back(tenon_class_table(get(), index));
    return all;
  }
};

class Context {
public:
  explicit Context(const std::string &target, unsigned flags = 0)
      : raw_(tenon_context_create(target.c_str(), flags), tenon_context_destroy) {}

  tenon_context *get() const { return raw_.get(); }
  explicit operator bool() const { return raw_ != nullptr; }
  /// Empty if nothing has failed.
  std::string_view error() const {
    const char *message = tenon_error(get());
    return message ? message : "";
  }

  Name name(const std::string &path) const { return tenon_name_get(get(), nullptr, path.c_str()); }
  Name name(Name scope, const std::string &path) const {
    return scope ? tenon_name_get(get(), scope.get(), path.c_str()) : nullptr;
  }
  Type builtin(tenon_builtin builtin) const { return tenon_type_builtin(get(), builtin); }
  Type templateParameter(unsigned index) const {
    return tenon_type_template_parameter(get(), index);
  }
  Argument pack(const std::vector<Argument> &arguments) const {
    return tenon_argument_pack(get(), detail::rawHandles(arguments).data(), arguments.size());
  }

private:
  std::unique_ptr<tenon_context, void (*)(tenon_context *)> raw_;
};

/// Moves `pointer`, which is not null, in this process. The context must be for this platform.
inline void *adjust(void *pointer, const tenon_adjustment &adjustment) {
  char *start = static_cast<char *>(pointer);
  if (adjustment.entry_size == 0)
    return start + adjustment.fixed;
  const char *entry =
      *reinterpret_cast<char **>(start + adjustment.table_pointer) + adjustment.entry;
  return start + adjustment.fixed +
         (adjustment.entry_size == 4 ? *reinterpret_cast<const int32_t *>(entry)
                                     : *reinterpret_cast<const int64_t *>(entry));
}

} // namespace tenon
