/* libtenon-abi: describe C and C++ declarations, and ask how the platform lays them out, calls them
 * and names them. It needs neither LLVM nor Clang.
 *
 * Ownership. A context owns every handle, string and plan that comes from it, until it is
 * destroyed. Strings and arrays that you pass in are copied. Contexts share nothing: each may be
 * used by one thread at a time.
 *
 * Errors. A function that fails returns NULL, false or -1, and tenon_error says why. One that is
 * given a NULL handle fails too, and keeps the earlier message, so a chain of calls needs one
 * check. A class never completes once a call that was to describe it has failed: each later call
 * that changes it, or needs its members, fails with that first message. So it is enough to check
 * tenon_class_complete. A message that starts with "internal check failed:" reports a bug in the
 * library. Every later call on that context fails with it, though the context can still be
 * destroyed.
 *
 * Stability. Enumerators keep their values. A struct is only handed out by pointer, and may gain
 * members at its end unless it is an array's element. Sizes and offsets are in bytes. */
#ifndef TENON_ABI_H
#define TENON_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tenon_context tenon_context;
typedef struct tenon_name tenon_name;
typedef struct tenon_argument tenon_argument;
typedef struct tenon_type tenon_type;
typedef struct tenon_class tenon_class;
typedef struct tenon_field tenon_field;
typedef struct tenon_function tenon_function;
typedef struct tenon_variable tenon_variable;

/* ---- Contexts ---- */

enum tenon_context_flags {
  /* Vectors of 32 or 64 bytes travel in registers. */
  TENON_AVX = 1 << 0,
  TENON_AVX512 = 1 << 1,
  /* Where Clang 22 and the platform's compiler disagree, the answer is by default GCC's or MSVC's
   * if that is measured or documented, and otherwise Clang's. One of these two may change that. */
  /* MSVC's answer, even where it is only reported. */
  TENON_MSVC_DIALECT = 1 << 2,
  /* Clang's answer. */
  TENON_CLANG_DIALECT = 1 << 3,
  /* For i686 Linux alone: GCC's -msse2, which TENON_AVX implies, -malign-double and
   * -freg-struct-return. */
  TENON_SSE2 = 1 << 4,
  TENON_ALIGN_DOUBLE = 1 << 5,
  TENON_REG_STRUCT_RETURN = 1 << 6,
  /* For x86: __regcall is that of version 4, and not of version 3. */
  TENON_REGCALL4 = 1 << 7
};

/* `target` is "x86_64-pc-linux-gnu", "x86_64-pc-windows-msvc", "i686-linux-gnu",
 * "i686-pc-windows-msvc" or "aarch64-linux-gnu"; the vendor may be any, or absent. NULL for any
 * other, and for flags that the target lacks. */
tenon_context *tenon_context_create(const char *target, unsigned flags);
void tenon_context_destroy(tenon_context *context);
/* The message of the last failure, or NULL if there was none. It lasts until the next failure. */
const char *tenon_error(const tenon_context *context);

/* ---- Names ---- */

/* Microsoft's symbols tell `struct` from `class`. A C struct differs only in being allowed size 0.
 */
typedef enum tenon_class_kind {
  TENON_STRUCT,
  TENON_CLASS,
  TENON_UNION,
  TENON_C_STRUCT,
  TENON_C_UNION
} tenon_class_kind;

/* Such as "std" or "icu_72::UObject", within `scope`, or the global namespace if that is NULL.
 * Equal names have equal handles. A function's name may end in an operator: "geometry::operator+".
 */
const tenon_name *tenon_name_get(tenon_context *context, const tenon_name *scope, const char *path);
/* The same for a chain of calls: it fails if `scope` is NULL. */
const tenon_name *tenon_name_within(const tenon_name *scope, const char *path);
/* The name of a template with its arguments, default ones included. */
const tenon_name *tenon_name_specialize(const tenon_name *name,
                                        const tenon_argument *const *arguments, size_t count);
/* `[[gnu::abi_tag]]`, as on the inline namespace std::__cxx11. Add it before asking for symbols.
 * If the tag is no identifier, every later call on the context fails too. */
bool tenon_name_add_tag(const tenon_name *name, const char *tag, bool is_namespace);

const tenon_argument *tenon_argument_type(const tenon_type *type);
/* `type` is an integer or an enumeration. If it is unsigned, `value` is read as uint64_t. */
const tenon_argument *tenon_argument_integer(const tenon_type *type, int64_t value);
const tenon_argument *tenon_argument_template(const tenon_name *name, tenon_class_kind kind);
/* The address of a variable outside functions, or of a function that has no `this`. */
const tenon_argument *tenon_argument_variable(const tenon_variable *variable);
const tenon_argument *tenon_argument_function(const tenon_function *function);
/* The arguments of a parameter pack. An empty one counts as a pack of types. */
const tenon_argument *tenon_argument_pack(tenon_context *context,
                                          const tenon_argument *const *arguments, size_t count);

/* ---- Types. Equal types have equal handles. ---- */

typedef enum tenon_builtin {
  TENON_VOID,
  TENON_BOOL,
  TENON_CHAR,
  TENON_SIGNED_CHAR,
  TENON_UNSIGNED_CHAR,
  TENON_SHORT,
  TENON_UNSIGNED_SHORT,
  TENON_INT,
  TENON_UNSIGNED_INT,
  TENON_LONG,
  TENON_UNSIGNED_LONG,
  TENON_LONG_LONG,
  TENON_UNSIGNED_LONG_LONG,
  TENON_INT128,
  TENON_UNSIGNED_INT128,
  TENON_WCHAR,
  TENON_CHAR8,
  TENON_CHAR16,
  TENON_CHAR32,
  TENON_FLOAT16,
  TENON_FLOAT,
  TENON_DOUBLE,
  TENON_LONG_DOUBLE,
  TENON_FLOAT128,
  TENON_NULLPTR,
  /* Whichever of the above is size_t on the target. */
  TENON_SIZE_T
} tenon_builtin;

/* Each function says which of these it takes. Any other is an error. */
enum tenon_flags {
  /* Qualifiers of a type, or of a method's object. */
  TENON_CONST = 1 << 0,
  TENON_VOLATILE = 1 << 1,
  TENON_RESTRICT = 1 << 2,
  /* Function types. */
  TENON_LVALUE_THIS = 1 << 3,
  TENON_RVALUE_THIS = 1 << 4,
  TENON_VARIADIC = 1 << 5,
  TENON_NOEXCEPT = 1 << 6,
  TENON_SYSV_ABI = 1 << 7,
  TENON_MS_ABI = 1 << 8,
  TENON_VECTORCALL = 1 << 9,
  /* Access. Without these a member or a base is public, in a `class` too. */
  TENON_PROTECTED = 1 << 10,
  TENON_PRIVATE = 1 << 11,
  /* Methods, and bases. A method that overrides is virtual even without this. */
  TENON_VIRTUAL = 1 << 12,
  TENON_PURE = 1 << 13,
  TENON_STATIC = 1 << 14,
  TENON_DELETED = 1 << 15,
  /* `= default` on the first declaration. */
  TENON_DEFAULTED = 1 << 16,
  /* Defined in the header, so any unit may define it. Such a method is not the key function. */
  TENON_INLINE = 1 << 17,
  /* Functions and variables outside classes. */
  TENON_EXTERN_C = 1 << 18,
  /* Fields. */
  TENON_PACKED = 1 << 19,
  TENON_NO_UNIQUE_ADDRESS = 1 << 20,
  /* It has a default member initialiser, so its class is not POD. */
  TENON_INITIALIZED = 1 << 21,
  /* Function types on 32-bit x86; other targets ignore them. Without one, a method that is not
   * variadic is __thiscall on Windows, and any other function __cdecl. */
  TENON_CDECL = 1 << 22,
  TENON_STDCALL = 1 << 23,
  TENON_FASTCALL = 1 << 24,
  TENON_THISCALL = 1 << 25,
  /* Destructors: `noexcept(false)`. */
  TENON_THROWING = 1 << 26,
  /* Constructors. For GCC a class with one is not POD, even if it is defaulted or deleted. */
  TENON_EXPLICIT = 1 << 27,
  /* Fields. It can decide which constructor copies the field. */
  TENON_MUTABLE = 1 << 28
};

const tenon_type *tenon_type_builtin(tenon_context *context, tenon_builtin builtin);
/* Adds qualifiers. */
const tenon_type *tenon_type_qualified(const tenon_type *type, unsigned flags);
const tenon_type *tenon_type_pointer(const tenon_type *pointee);
const tenon_type *tenon_type_reference(const tenon_type *referent);
const tenon_type *tenon_type_rvalue_reference(const tenon_type *referent);
const tenon_type *tenon_type_member_pointer(const tenon_class *owner, const tenon_type *member);
/* A count of 0 means an unknown bound. */
const tenon_type *tenon_type_array(const tenon_type *element, uint64_t count);
const tenon_type *tenon_type_vector(const tenon_type *element, uint64_t count);
const tenon_type *tenon_type_complex(const tenon_type *element);
const tenon_type *tenon_type_atomic(const tenon_type *value);
const tenon_type *tenon_type_enum(const tenon_name *name, const tenon_type *underlying);
const tenon_type *tenon_type_class(const tenon_class *declared);
/* Takes the flags of function types, and TENON_CONST and TENON_VOLATILE for a method. `this` is not
 * among the parameters. */
const tenon_type *tenon_type_function(const tenon_type *result, const tenon_type *const *parameters,
                                      size_t count, unsigned flags);
/* `function` with `regparm(count)`, on 32-bit x86. The count is at most 3. */
const tenon_type *tenon_type_with_regparm(const tenon_type *function, unsigned count);

/* The conventions that only Clang has. */
typedef enum tenon_convention {
  TENON_PRESERVE_MOST,
  TENON_PRESERVE_ALL,
  TENON_PRESERVE_NONE,
  TENON_INTEL_OCL_BICC,
  TENON_REGCALL,
  TENON_SWIFTCALL,
  TENON_SWIFTASYNCCALL
} tenon_convention;
/* `function` with this convention in the place of its own. It fails if the target lacks that. */
const tenon_type *tenon_type_with_convention(const tenon_type *function,
                                             tenon_convention convention);

typedef enum tenon_swift_role {
  TENON_SWIFT_INDIRECT_RESULT = 1,
  TENON_SWIFT_CONTEXT,
  TENON_SWIFT_ASYNC_CONTEXT,
  TENON_SWIFT_ERROR_RESULT
} tenon_swift_role;
/* `function`, which has one of Swift's conventions, with a role for the pointer that is its
 * parameter `index`. Give the roles from left to right: indirect results come first, and an error
 * result follows the context. */
const tenon_type *tenon_type_with_swift_role(const tenon_type *function, size_t index,
                                             tenon_swift_role role);

/* Stands for a type parameter in the type of a function template: see tenon_function_specialize. */
const tenon_type *tenon_type_template_parameter(tenon_context *context, unsigned index);

/* -1 for a type that is incomplete. */
int64_t tenon_type_size(const tenon_type *type);
int64_t tenon_type_alignment(const tenon_type *type);

/* ---- Classes ---- */

typedef enum tenon_class_option {
  /* `alignas(value)`. */
  TENON_OPTION_ALIGNMENT,
  /* `#pragma pack(value)`. */
  TENON_OPTION_PACK,
  /* Attributes, on if the value is not 0. */
  TENON_OPTION_PACKED,
  TENON_OPTION_MS_STRUCT,
  TENON_OPTION_EMPTY_BASES,
  TENON_OPTION_NOVTABLE,
  /* `#pragma vtordisp(value)`: 0, 1 or 2. */
  TENON_OPTION_VTORDISP,
  /* Microsoft's member pointers: 0 single, 1 multiple, 2 virtual, 3 unspecified. By default it is
   * the least that the complete class needs. */
  TENON_OPTION_INHERITANCE,
  /* `__declspec(dllimport)`, if the value is not 0: vftables have the names of local copies. */
  TENON_OPTION_DLLIMPORT
} tenon_class_option;

/* Declares an incomplete class, or finds the one of that name. */
tenon_class *tenon_class_declare(const tenon_name *name, tenon_class_kind kind);
bool tenon_class_set_option(tenon_class *owner, tenon_class_option option, uint64_t value);

/* Add bases first, and then the members in the order of their declaration. A method that is not
 * virtual can be left out, unless it copies, moves or shares its name with a virtual one. */

/* Takes access and TENON_VIRTUAL. */
bool tenon_class_add_base(tenon_class *owner, const tenon_class *base, unsigned flags);
/* These take access and the flags of fields. `alignment` is that of `alignas`, or 0. A bit-field
 * that only pads has no name. */
const tenon_field *tenon_class_add_field(tenon_class *owner, const char *name,
                                         const tenon_type *type, uint64_t alignment,
                                         unsigned flags);
const tenon_field *tenon_class_add_bit_field(tenon_class *owner, const char *name,
                                             const tenon_type *type, uint64_t width,
                                             unsigned flags);
/* These take access and the flags of methods. What a method overrides is found from its name and
 * type. The name of a conversion function is "operator". A constructor's type has a void result. */
const tenon_function *tenon_class_add_method(tenon_class *owner, const char *name,
                                             const tenon_type *type, unsigned flags);
const tenon_function *tenon_class_add_constructor(tenon_class *owner, const tenon_type *type,
                                                  unsigned flags);
/* A constructor whose last `default_count` parameters have default arguments. They can make it a
 * copy or move constructor, as in `K(const K &, int = 0)`. */
const tenon_function *tenon_class_add_constructor_with_defaults(tenon_class *owner,
                                                                const tenon_type *type,
                                                                size_t default_count,
                                                                unsigned flags);
/* It also takes TENON_NOEXCEPT or TENON_THROWING. With neither it may throw just if the destructor
 * of a base or a field may, as in C++. */
const tenon_function *tenon_class_add_destructor(tenon_class *owner, unsigned flags);
/* A static data member. Takes access. */
const tenon_variable *tenon_class_add_variable(tenon_class *owner, const char *name,
                                               const tenon_type *type, unsigned flags);
/* `name` is that of a class, or of a class template for all its instances. A friend that holds the
 * class or derives from it may copy it with members that are not public. */
bool tenon_class_add_friend(tenon_class *owner, const tenon_name *name);

/* Lays the class out, and works out from its members whether it is trivial. */
bool tenon_class_complete(tenon_class *owner);

/* The declared destructor, or the implicit one. The class must be complete. */
const tenon_function *tenon_class_destructor(const tenon_class *owner);

typedef struct tenon_class_layout {
  uint64_t size;
  uint64_t alignment;
  /* Without the virtual bases and the tail padding that a derived class may reuse. */
  uint64_t base_size;
  uint64_t base_alignment;
  bool is_polymorphic;
  bool has_trivial_destructor;
  /* If the destructor is not trivial, an argument is destroyed by the callee, not the caller. */
  bool is_destroyed_by_callee;
} tenon_class_layout;
const tenon_class_layout *tenon_class_get_layout(const tenon_class *owner);

typedef struct tenon_field_layout {
  /* The bytes to read and write. For a bit-field they are one little-endian integer. */
  uint64_t offset;
  uint64_t size;
  /* Where a bit-field's value lies in that integer. Both are 0 for any other field. */
  uint32_t bit_shift;
  uint32_t bit_width;
} tenon_field_layout;
const tenon_field_layout *tenon_field_get_layout(const tenon_field *field);

/* How to move a pointer `p`, under either ABI:
 *
 *   moved = p + fixed;
 *   if (entry_size != 0)
 *     moved += the signed integer of entry_size bytes at *(char **)(p + table_pointer) + entry; */
typedef struct tenon_adjustment {
  int64_t fixed;
  int64_t table_pointer;
  int64_t entry;
  uint32_t entry_size;
} tenon_adjustment;

/* From any object of `derived` to its one `base`. Fails if it has none, or several. */
const tenon_adjustment *tenon_class_base_adjustment(const tenon_class *derived,
                                                    const tenon_class *base);
/* The same as a constant, for an object that is known to be no base of another. */
int64_t tenon_class_base_offset(const tenon_class *derived, const tenon_class *base);

/* ---- Functions and variables ---- */

/* These take TENON_EXTERN_C, and a function also TENON_INLINE. */
const tenon_function *tenon_function_declare(const tenon_name *name, const tenon_type *type,
                                             unsigned flags);
const tenon_variable *tenon_variable_declare(const tenon_name *name, const tenon_type *type,
                                             unsigned flags);

/* What tells a function's static variables apart in symbols. Count in the order of the source, and
 * leave out those that are thread-local. */
typedef struct tenon_local_numbers {
  /* How many come before this one. Microsoft's guard has this number. */
  uint32_t position;
  /* How many of those have the same name. It makes Itanium's discriminator. */
  uint32_t namesakes;
  /* Microsoft's number for the enclosing block, which a demangler shows as `2'. It is 2 for the
   * function's outermost block. For another, read it from the C++ compiler's symbol. */
  uint32_t block;
} tenon_local_numbers;

/* A static variable in the body of `function`. NULL for `numbers` means the first, in the outermost
 * block. */
const tenon_variable *tenon_variable_declare_local(const tenon_function *function, const char *name,
                                                   const tenon_type *type,
                                                   const tenon_local_numbers *numbers);

/* An instance of a function template, whose type was given with tenon_type_template_parameter. */
const tenon_function *tenon_function_specialize(const tenon_function *pattern,
                                                const tenon_argument *const *arguments,
                                                size_t count);
const tenon_name *tenon_function_name(const tenon_function *function);

/* The entry points of a constructor or destructor. Any other function has only the first. */
typedef enum tenon_variant {
  TENON_COMPLETE,
  /* For a base subobject: it leaves the virtual bases alone. */
  TENON_BASE,
  /* A virtual destructor that also frees the object. */
  TENON_DELETING,
  /* Microsoft: the same, for arrays too. This is the one that a vftable holds. */
  TENON_VECTOR_DELETING
} tenon_variant;

/* Symbols are as object files have them: on 32-bit Windows an extern "C" name is "_f", "_f@4" or
 * "@f@4". */
const char *tenon_function_symbol(const tenon_function *function, tenon_variant variant);
const char *tenon_variable_symbol(const tenon_variable *variable);
/* For a function's static variable: the guard by which threads agree to initialise it once. */
const char *tenon_variable_guard_symbol(const tenon_variable *variable);
/* The symbol of the type's std::type_info. */
const char *tenon_type_info_symbol(const tenon_type *type);

/* What a direct call adds to the object's address to make `this`, and a definition subtracts. It is
 * 0 except in some Microsoft virtual methods. */
int64_t tenon_function_this_offset(const tenon_function *method, tenon_variant variant);

/* A virtual call moves the object's address by `to_this`, and calls (*(void ***)this)[slot]. */
typedef struct tenon_dispatch {
  tenon_adjustment to_this;
  uint64_t slot;
  /* What the slot holds. Microsoft's one destructor slot takes flags: 1 frees, and 0 does not. */
  tenon_variant variant;
} tenon_dispatch;
const tenon_dispatch *tenon_function_dispatch(const tenon_function *method, tenon_variant variant);

/* ---- Calls ---- */

typedef enum tenon_location_kind {
  /* Numbered as in instructions: rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8 to r15; or x0 to x28.
   */
  TENON_GENERAL_REGISTER,
  TENON_VECTOR_REGISTER,
  TENON_X87_REGISTER,
  /* The index is the offset from the stack pointer just before the call. */
  TENON_STACK
} tenon_location_kind;

/* Some bytes of a value, and where they travel. Win64 sends some variadic values to two places. */
typedef struct tenon_piece {
  uint64_t offset;
  uint64_t size;
  uint64_t index;
  tenon_location_kind kind;
  /* The location holds the address of a copy of those bytes, or of the storage for a result. */
  bool is_address;
} tenon_piece;

typedef enum tenon_role {
  TENON_ROLE_DECLARED,
  TENON_ROLE_THIS,
  /* Itanium: the part of the VTT for this base. */
  TENON_ROLE_VTT,
  /* Microsoft: an int that is 1 if the constructor is to build the virtual bases. */
  TENON_ROLE_MOST_DERIVED,
  /* Microsoft: a deleting destructor's flags. */
  TENON_ROLE_DELETE_FLAGS
} tenon_role;

typedef enum tenon_extension {
  TENON_NO_EXTENSION,
  TENON_SIGN_EXTEND,
  TENON_ZERO_EXTEND
} tenon_extension;

typedef struct tenon_value_plan {
  const tenon_type *type;
  /* None if nothing travels. */
  const tenon_piece *pieces;
  size_t piece_count;
  tenon_role role;
  /* How a narrow integer must fill 32 bits. */
  tenon_extension extension;
  /* Of a copy that travels by its address or on the stack. */
  uint32_t alignment;
} tenon_value_plan;

typedef struct tenon_call_plan {
  tenon_value_plan result;
  /* Everything that is passed, `this` and hidden arguments included. */
  const tenon_value_plan *arguments;
  size_t argument_count;
  /* The size of the argument area, with Win64's home space. */
  uint64_t stack_size;
  /* What a System V variadic call puts in AL. */
  uint32_t vector_register_count;
  /* On 32-bit x86, and under swiftasynccall: the callee removes the argument area from the stack.
   */
  bool callee_pops;
  /* On 32-bit x86: a class on the stack cannot be copied there. Construct it in its place. */
  bool builds_in_place;
  /* On i686 Linux: the callee removes the result's address from the stack, and nothing else. */
  bool callee_pops_result_address;
} tenon_call_plan;

/* `extra` has the promoted types of the arguments that match the `...`, if any. A type such as
 * `float` or `short` is an error there. */
const tenon_call_plan *tenon_function_call_plan(const tenon_function *function,
                                                tenon_variant variant,
                                                const tenon_type *const *extra, size_t extra_count);
/* For a call through a pointer to a function of that type. */
const tenon_call_plan *tenon_type_call_plan(const tenon_type *type, const tenon_type *const *extra,
                                            size_t extra_count);

/* ---- Member pointers ---- */

typedef struct tenon_member_pointer {
  /* The image in memory. */
  const uint8_t *bytes;
  size_t size;
  /* If not NULL, its address goes in the first word. For a Microsoft virtual method it is a thunk
   * that each user defines, and which jumps through `slot` of the table at `this`. */
  const char *symbol;
  uint64_t slot;
} tenon_member_pointer;

const tenon_member_pointer *tenon_member_pointer_null(const tenon_type *type);
/* `&Class::member`, as a pointer to a member of the class that declares it. */
const tenon_member_pointer *tenon_member_pointer_field(const tenon_field *field);
const tenon_member_pointer *tenon_member_pointer_method(const tenon_function *method);

/* ---- Tables ---- */

typedef enum tenon_entry_kind {
  /* `value`: a vcall offset, a vbase offset, or the offset to the top. */
  TENON_ENTRY_OFFSET,
  /* The address of `symbol`: a std::type_info, or Microsoft's complete object locator. */
  TENON_ENTRY_RTTI,
  /* The address of `symbol`: `function` itself, or the runtime's handler if that is pure. */
  TENON_ENTRY_FUNCTION,
  /* The address of `symbol`: a thunk to `function`. */
  TENON_ENTRY_THUNK,
  TENON_ENTRY_NULL
} tenon_entry_kind;

typedef struct tenon_entry {
  tenon_entry_kind kind;
  tenon_variant variant;
  int64_t value;
  const char *symbol;
  const tenon_function *function;
} tenon_entry;

typedef struct tenon_table {
  /* Where a complete object holds the pointer to this table. */
  uint64_t pointer_offset;
  /* That pointer's value: the address of `symbol` plus `symbol_offset`. */
  const char *symbol;
  uint64_t symbol_offset;
  const tenon_entry *entries;
  size_t entry_count;
  /* The index of the entry that the pointer points to. */
  size_t address_point;
  /* 4 for a vbtable, and a pointer's size for the rest. */
  uint32_t entry_size;
} tenon_table;

/* Itanium's vtables, or Microsoft's vftables and then its vbtables. */
int64_t tenon_class_table_count(const tenon_class *owner);
const tenon_table *tenon_class_table(const tenon_class *owner, size_t index);

#ifdef __cplusplus
}
#endif

#endif
