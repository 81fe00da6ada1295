// Takes bytes for calls of libtenon-abi's C API. Each must fail with a message, or give a sane
// answer.
#include "property.h"
#include "tenon/abi.h"

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace {

class Choices {
public:
  explicit Choices(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  bool isSpent() const { return bytes_.empty(); }
  unsigned below(size_t limit) {
    const unsigned byte = isSpent() ? 0 : bytes_.front();
    bytes_ = bytes_.subspan(!isSpent());
    return byte % limit;
  }
  template <typename Values> auto among(const Values &values) {
    return values[below(std::size(values))];
  }
  /// One past the last enumerator too.
  template <typename Enum> Enum upTo(Enum last) { return static_cast<Enum>(below(last + 2)); }

  uint64_t number() {
    const unsigned kind = below(16);
    if (kind < 13)
      return kind;
    const uint64_t power = uint64_t{1} << below(64);
    return kind == 13 ? power : kind == 14 ? power - 1 : -power;
  }

  /// Mostly a few of `fitting`.
  unsigned flags(unsigned fitting) {
    unsigned chosen = 0;
    for (unsigned tries = below(4); tries > 0; --tries) {
      unsigned rest = fitting;
      for (unsigned skipped = below(std::popcount(fitting)); skipped > 0; --skipped)
        rest &= rest - 1;
      chosen |= rest & -rest;
    }
    return below(64) == 63 ? chosen | 1U << below(32) : chosen;
  }

  std::string word() {
    static constexpr const char *words[] = {"a",
                                            "b",
                                            "c",
                                            "f",
                                            "g",
                                            "A",
                                            "B",
                                            "C",
                                            "D",
                                            "E",
                                            "F",
                                            "G",
                                            "std",
                                            "a::b",
                                            "allocator",
                                            "basic_string",
                                            "operator",
                                            "operator=",
                                            "operator+",
                                            "operator()",
                                            "operator new",
                                            "operator delete",
                                            "main",
                                            "",
                                            "::"};
    const unsigned index = below(std::size(words) + 1);
    if (index < std::size(words))
      return words[index];
    std::string text(below(12), 0);
    for (char &character : text)
      character = static_cast<char>(below(256));
    return text;
  }

private:
  std::span<const uint8_t> bytes_;
};

constexpr unsigned accessFlags = TENON_PROTECTED | TENON_PRIVATE;
constexpr unsigned qualifierFlags = TENON_CONST | TENON_VOLATILE | TENON_RESTRICT;
constexpr unsigned typeFlags = TENON_CONST | TENON_LVALUE_THIS | TENON_RVALUE_THIS |
                               TENON_VARIADIC | TENON_NOEXCEPT | TENON_SYSV_ABI | TENON_MS_ABI |
                               TENON_VECTORCALL | TENON_CDECL | TENON_STDCALL | TENON_FASTCALL |
                               TENON_THISCALL;
constexpr unsigned methodFlags = accessFlags | TENON_VIRTUAL | TENON_PURE | TENON_STATIC |
                                 TENON_DELETED | TENON_DEFAULTED | TENON_INLINE;
constexpr unsigned fieldFlags =
    accessFlags | TENON_PACKED | TENON_NO_UNIQUE_ADDRESS | TENON_INITIALIZED | TENON_MUTABLE;

// Calls take their arguments from statements of their own: the order of evaluation decides what the
// bytes mean, and must not depend on the compiler.
class Session {
public:
  Session(tenon_context *context, Choices &choose) : context_(context), choose_(choose) {
    for (const tenon_builtin builtin : {TENON_VOID, TENON_DOUBLE, TENON_CHAR, TENON_INT})
      keep(types_, tenon_type_builtin(context, builtin));
  }

  bool hasCompletedClass() const { return hasCompletedClass_; }

  void step() {
    switch (choose_.below(10)) {
    case 0:
      return keep(names_, makeName());
    case 1:
      return keep(arguments_, makeArgument());
    case 2:
    case 3:
      return keep(types_, makeType());
    case 4:
    case 5:
      return defineClass();
    case 6:
      return addMember(pick(classes_));
    case 7:
      return declare();
    case 8:
      return askAboutFunction(pick(functions_));
    default:
      askAboutType(pick(types_));
      return askAboutClass(pick(classes_));
    }
  }

private:
  /// Mostly a recent handle, and sometimes null.
  template <typename Handle> Handle *pick(const std::vector<Handle *> &pool) {
    const unsigned byte = choose_.below(256);
    if (pool.empty() || byte == 255)
      return nullptr;
    return pool[pool.size() - 1 - (byte < 128 ? byte % 4 : byte) % pool.size()];
  }
  template <typename Handle> std::vector<Handle *> pickSome(const std::vector<Handle *> &pool) {
    std::vector<Handle *> some(choose_.below(4));
    for (Handle *&each : some)
      each = pick(pool);
    return some;
  }
  template <typename Handle> void keep(std::vector<Handle *> &pool, Handle *handle) {
    if (handle)
      pool.push_back(handle);
  }
  /// The answer about something that exists, which may be missing only with a message.
  template <typename Answer> const Answer *explained(const Answer *answer) const {
    PROPERTY(answer || (tenon_error(context_) && *tenon_error(context_)));
    return answer;
  }
  void checkSymbol(const char *symbol) const {
    PROPERTY(!explained(symbol) || std::strlen(symbol) > 0);
  }

  const tenon_name *plainName() {
    const tenon_name *scope = choose_.below(4) == 3 ? pick(names_) : nullptr;
    const std::string word = choose_.word();
    const tenon_name *name = explained(tenon_name_get(context_, scope, word.c_str()));
    PROPERTY(name == tenon_name_get(context_, scope, word.c_str()));
    return name;
  }

  const tenon_name *makeName() {
    const tenon_name *name = plainName();
    const unsigned kind = choose_.below(4);
    if (kind == 0) {
      // A bad tag fails all that follows, so it is rare.
      const std::string tag =
          choose_.below(16) == 15 ? choose_.word() : choose_.among(std::array{"a", "b"});
      tenon_name_add_tag(name, tag.c_str(), choose_.below(2));
    }
    if (kind < 2)
      return name;
    const auto arguments = pickSome(arguments_);
    return tenon_name_specialize(name, arguments.data(), arguments.size());
  }

  const tenon_name *anyName() { return choose_.below(4) == 3 ? pick(names_) : plainName(); }

  const tenon_argument *makeArgument() {
    const tenon_type *type = pick(types_);
    const tenon_name *name = pick(names_);
    switch (choose_.below(6)) {
    case 0:
      return tenon_argument_type(type);
    case 1:
      return tenon_argument_integer(type, static_cast<int64_t>(choose_.number()));
    case 2:
      return tenon_argument_template(name, choose_.upTo(TENON_C_UNION));
    case 3:
      return tenon_argument_variable(pick(variables_));
    case 4:
      return tenon_argument_function(pick(functions_));
    default:
      const auto members = pickSome(arguments_);
      return tenon_argument_pack(context_, members.data(), members.size());
    }
  }

  const tenon_type *functionType(const tenon_type *result) {
    const auto parameters = pickSome(types_);
    const unsigned flags = choose_.below(4) == 3 ? choose_.flags(typeFlags) : 0;
    const tenon_type *type =
        tenon_type_function(result, parameters.data(), parameters.size(), flags);
    return choose_.below(8) == 7
               ? tenon_type_with_convention(type, choose_.upTo(TENON_SWIFTASYNCCALL))
               : type;
  }

  const tenon_type *makeType() {
    const tenon_type *type = pick(types_);
    switch (choose_.below(14)) {
    case 0:
      return explained(tenon_type_builtin(context_, choose_.upTo(TENON_SIZE_T)));
    case 1:
      return tenon_type_qualified(type, choose_.flags(qualifierFlags));
    case 2:
      PROPERTY(tenon_type_pointer(type) == tenon_type_pointer(type));
      return tenon_type_pointer(type);
    case 3:
      return tenon_type_reference(type);
    case 4:
      return tenon_type_rvalue_reference(type);
    case 5:
      return tenon_type_member_pointer(pick(classes_), type);
    case 6:
      return tenon_type_array(type, choose_.number());
    case 7:
      return tenon_type_vector(type, choose_.number());
    case 8:
      return tenon_type_complex(type);
    case 9:
      return tenon_type_atomic(type);
    case 10:
      return tenon_type_enum(anyName(), type);
    case 11:
      return tenon_type_class(pick(classes_));
    case 12:
      return functionType(type);
    default:
      return explained(tenon_type_template_parameter(context_, choose_.number()));
    }
  }

  void addMember(tenon_class *owner) {
    const unsigned kind = choose_.below(10);
    const std::string name = choose_.word();
    const tenon_type *type = pick(types_);
    const tenon_type *nothing = tenon_type_builtin(context_, TENON_VOID);
    const uint64_t number = choose_.number();
    const unsigned flags = choose_.flags(kind < 2   ? fieldFlags
                                         : kind < 6 ? methodFlags
                                                    : accessFlags | TENON_VIRTUAL);
    const tenon_field *field = nullptr;
    switch (kind) {
    case 0:
      field = tenon_class_add_field(owner, name.c_str(), type,
                                    std::has_single_bit(number) || number > 12 ? number : 0, flags);
      break;
    case 1:
      field = tenon_class_add_bit_field(owner, name.empty() ? nullptr : name.c_str(), type, number,
                                        flags);
      break;
    case 2:
      return keep(functions_,
                  tenon_class_add_method(owner, name.c_str(), functionType(type), flags));
    case 3:
      return keep(functions_, tenon_class_add_method(
                                  owner, number % 2 ? "f" : "g",
                                  tenon_type_function(number < 8 ? nothing : type, nullptr, 0, 0),
                                  TENON_VIRTUAL));
    case 4:
      return keep(functions_, tenon_class_add_constructor_with_defaults(
                                  owner, functionType(nothing), number % 8 / 5, flags));
    case 5:
      return keep(functions_, tenon_class_add_destructor(owner, flags));
    case 6:
      return keep(variables_, tenon_class_add_variable(owner, name.c_str(), type, flags));
    case 7:
      tenon_class_add_base(owner, pick(classes_), flags);
      return;
    case 8:
      tenon_class_add_friend(owner, anyName());
      return;
    default:
      tenon_class_set_option(owner, choose_.upTo(TENON_OPTION_DLLIMPORT), number);
      return;
    }
    if (field)
      fields_.emplace_back(owner, field);
  }

  void defineClass() {
    const tenon_name *name = anyName();
    tenon_class *owner =
        tenon_class_declare(name, choose_.below(2) ? TENON_STRUCT : choose_.upTo(TENON_C_UNION));
    for (const tenon_class *base : pickSome(classes_))
      tenon_class_add_base(owner, base, choose_.below(2) ? TENON_VIRTUAL : 0);
    for (unsigned count = choose_.below(6); count > 0; --count)
      addMember(owner);
    keep(classes_, owner);
    if (choose_.below(8) == 7 || !tenon_class_complete(owner))
      return;
    hasCompletedClass_ = true;
    keep(types_, tenon_type_class(owner));
    askAboutClass(owner);
  }

  void declare() {
    const tenon_name *name = anyName();
    const tenon_type *type = pick(types_);
    const unsigned flags = choose_.flags(TENON_EXTERN_C);
    const unsigned kind = choose_.below(3);
    if (kind == 0) {
      const tenon_variable *variable = tenon_variable_declare(name, type, flags);
      keep(variables_, variable);
    } else if (kind == 1) {
      keep(functions_, tenon_function_declare(name, functionType(type), flags));
    } else {
      const auto arguments = pickSome(arguments_);
      keep(functions_,
           tenon_function_specialize(pick(functions_), arguments.data(), arguments.size()));
    }
    if (const tenon_variable *variable = pick(variables_))
      checkSymbol(tenon_variable_symbol(variable));
    const tenon_local_numbers numbers = {choose_.below(3), choose_.below(2), choose_.below(4)};
    if (const tenon_variable *local =
            tenon_variable_declare_local(pick(functions_), "local", type, &numbers)) {
      checkSymbol(tenon_variable_symbol(local));
      checkSymbol(tenon_variable_guard_symbol(local));
    }
  }

  void checkPlan(const tenon_call_plan *plan) const {
    if (!explained(plan))
      return;
    for (const tenon_value_plan &value : std::span(plan->arguments, plan->argument_count))
      for (const tenon_piece &piece : std::span(value.pieces, value.piece_count))
        PROPERTY(piece.kind == TENON_STACK ? piece.index <= plan->stack_size : piece.index < 32);
  }

  void checkMemberPointer(const tenon_member_pointer *pointer) const {
    if (explained(pointer))
      PROPERTY(pointer->size > 0 &&
               std::vector(pointer->bytes, pointer->bytes + pointer->size).size() <= 24);
  }

  void askAboutType(const tenon_type *type) {
    if (!type)
      return;
    const int64_t size = tenon_type_size(type);
    PROPERTY(size == -1 ||
             (size >= 0 && std::has_single_bit(static_cast<uint64_t>(tenon_type_alignment(type)))));
    checkSymbol(tenon_type_info_symbol(type));
    checkMemberPointer(tenon_member_pointer_null(type));
    const auto extra = pickSome(types_);
    checkPlan(tenon_type_call_plan(type, extra.data(), extra.size()));
  }

  void askAboutFunction(const tenon_function *function) {
    if (!function)
      return;
    const tenon_variant variant =
        choose_.below(2) ? TENON_COMPLETE : choose_.upTo(TENON_VECTOR_DELETING);
    keep(names_, tenon_function_name(function));
    checkSymbol(tenon_function_symbol(function, variant));
    tenon_function_this_offset(function, variant);
    explained(tenon_function_dispatch(function, variant));
    checkMemberPointer(tenon_member_pointer_method(function));
    checkPlan(tenon_function_call_plan(function, variant, nullptr, 0));
    const auto extra = pickSome(types_);
    checkPlan(tenon_function_call_plan(function, variant, extra.data(), extra.size()));
  }

  void askAboutClass(const tenon_class *owner) {
    const tenon_class *base = pick(classes_);
    tenon_class_base_adjustment(owner, base);
    const int64_t offset = tenon_class_base_offset(owner, base);
    keep(functions_, tenon_class_destructor(owner));
    const int64_t tables = tenon_class_table_count(owner);
    const tenon_class_layout *layout = owner ? explained(tenon_class_get_layout(owner)) : nullptr;
    if (!layout)
      return;
    PROPERTY(std::has_single_bit(layout->alignment) &&
             offset <= static_cast<int64_t>(layout->size));
    for (const auto &[parent, field] : fields_) {
      const tenon_field_layout *place = explained(tenon_field_get_layout(field));
      checkMemberPointer(tenon_member_pointer_field(field));
      if (parent == owner && place)
        PROPERTY(place->offset <= layout->size && place->bit_width <= place->size * 8);
    }
    for (int64_t index = 0; index < tables; ++index) {
      const tenon_table *table = tenon_class_table(owner, index);
      PROPERTY(table && table->address_point <= table->entry_count &&
               table->pointer_offset < layout->size);
      checkSymbol(table->symbol);
      for (const tenon_entry &entry : std::span(table->entries, table->entry_count))
        if (entry.kind != TENON_ENTRY_OFFSET && entry.kind != TENON_ENTRY_NULL)
          PROPERTY(entry.symbol && std::strlen(entry.symbol) > 0);
    }
    PROPERTY(tables < 0 || !tenon_class_table(owner, tables));
  }

  tenon_context *context_;
  Choices &choose_;
  std::vector<const tenon_name *> names_;
  std::vector<const tenon_argument *> arguments_;
  std::vector<const tenon_type *> types_;
  std::vector<tenon_class *> classes_;
  std::vector<std::pair<const tenon_class *, const tenon_field *>> fields_;
  std::vector<const tenon_function *> functions_;
  std::vector<const tenon_variable *> variables_;
  bool hasCompletedClass_ = false;
};

} // namespace

int checkInput(const uint8_t *data, size_t size) {
  Choices choose({data, size});
  const char *target =
      choose.among(std::array{"x86_64-pc-linux-gnu", "x86_64-pc-windows-msvc",
                              "i686-pc-windows-msvc", "aarch64-linux-gnu", "i686-linux-gnu"});
  const std::unique_ptr<tenon_context, decltype(&tenon_context_destroy)> context(
      tenon_context_create(target, choose.below(8)), tenon_context_destroy);
  if (!context)
    return -1;
  Session session(context.get(), choose);
  while (!choose.isSpent())
    session.step();
  // A bad description gets an error of its own. The report of a failed check would be the last.
  const char *error = tenon_error(context.get());
  PROPERTY(!error || !std::string_view(error).starts_with("internal check failed"));
  return session.hasCompletedClass() ? 0 : -1;
}
