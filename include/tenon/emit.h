/* libtenon-emit: turn the declarations of libtenon-abi into LLVM IR, in your own module and with
 * your own builder. It needs LLVM 22, and no Clang.
 *
 * Ownership. You own the emitter, which must go before its context and its module. A body lasts for
 * the callback that is given it. All LLVM values belong to the module.
 *
 * Errors. A function that fails returns NULL or false, and tenon_error says why. From then on every
 * call on that emitter fails, and the module must be thrown away. So it is enough to check
 * tenon_emitter_finish, and any value that you hand to LLVM yourself. A message that starts with
 * "internal check failed:" reports a bug in the library, and breaks the context too. No callback is
 * started after that.
 *
 * Values. A scalar is an LLVM value of the type that tenon_emit_value_type gives; a reference is a
 * pointer. An object of a class, atomic or not, is always given by its address.
 *
 * Your own instructions. Add any, and any blocks, between these calls. Only calls made through this
 * library run cleanups or reach handlers when they throw. Do not branch out of a callback's code:
 * fall off its end, or use tenon_emit_return or a throw. */
#ifndef TENON_EMIT_H
#define TENON_EMIT_H

#include <llvm-c/Types.h>
#include <tenon/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tenon_emitter tenon_emitter;
typedef struct tenon_body tenon_body;

/* Emits some code where the body's builder is. Where a function takes one, NULL means no code. */
typedef void (*tenon_code)(tenon_body *body, void *data);

/* ---- Modules ---- */

/* Gives the module the context's target triple and data layout, unless it has them. */
tenon_emitter *tenon_emitter_create(tenon_context *context, LLVMModuleRef module);
/* Adds the tables, RTTI, thunks and implicit members that the module needs. Call it once, when all
 * functions are complete. */
bool tenon_emitter_finish(tenon_emitter *emitter);
void tenon_emitter_destroy(tenon_emitter *emitter);

/* The type of a scalar in a register (i1 for bool), and that of any object in memory. */
LLVMTypeRef tenon_emit_value_type(tenon_emitter *emitter, const tenon_type *type);
LLVMTypeRef tenon_emit_memory_type(tenon_emitter *emitter, const tenon_type *type);
/* Declares the function if need be. Its LLVM type is the ABI's, not the source's. */
LLVMValueRef tenon_emit_function_address(tenon_emitter *emitter, const tenon_function *function,
                                         tenon_variant variant);
/* The address of the std::type_info. */
LLVMValueRef tenon_emit_type_info(tenon_emitter *emitter, const tenon_type *type);

/* ---- Definitions. Each leaves the builder where it was. ---- */

/* Defines a function, a method, a constructor or a destructor, with all its variants. Bases and
 * fields of class type are default-constructed before a constructor's code, and destroyed after a
 * destructor's. If a destructor may throw, and does, the remaining parts are still destroyed.
 *
 * Under the Itanium ABI a virtual method brings its thunks, and the key function the tables and
 * RTTI of its class. That ABI has two copies of each constructor, so the callbacks are run twice
 * unless the class is abstract. The virtual bases of an abstract class are left to the classes that
 * derive from it, and need no default constructor. */
bool tenon_emit_define(tenon_emitter *emitter, const tenon_function *function,
                       LLVMBuilderRef builder, tenon_code code, void *data);

/* Is asked about each base, and then each field that is no bit-field; the other is NULL. Returns
 * whether it initialised that part, at `storage`: a base with tenon_emit_construct_base. */
typedef bool (*tenon_initializer)(tenon_body *body, const tenon_class *base,
                                  const tenon_field *field, LLVMValueRef storage, void *data);

/* The same for a constructor with an initialiser list. */
bool tenon_emit_define_constructor(tenon_emitter *emitter, const tenon_function *constructor,
                                   LLVMBuilderRef builder, tenon_initializer initializer,
                                   tenon_code code, void *data);

/* Runs `code` in a function that you made yourself, where `builder` is: at the end of a block that
 * is outside any exception handler. The builder is left where the code ends. */
bool tenon_emit_inline(tenon_emitter *emitter, LLVMBuilderRef builder, tenon_code code, void *data);

LLVMBuilderRef tenon_body_builder(tenon_body *body);
/* The object, as its own class, whatever address the ABI passed. */
LLVMValueRef tenon_body_this(tenon_body *body);
LLVMValueRef tenon_body_parameter(tenon_body *body, size_t index);
/* Where to build a result of class type. */
LLVMValueRef tenon_body_result(tenon_body *body);
/* In a variadic function: the address of a new va_list at the first argument for `...`. Start it
 * outside handlers and cleanups. It needs no ending. */
LLVMValueRef tenon_emit_va_start(tenon_body *body);
/* The next argument of the va_list at `list`. Its type must be one that promotion leaves alone. A
 * class must be trivially copyable, and is copied to a new stack slot. */
LLVMValueRef tenon_emit_va_arg(tenon_body *body, LLVMValueRef list, const tenon_type *type);
/* Leaves all scopes, and returns. `value` is NULL for void, and for a result that was built in
 * place; it may be the address of a trivially copyable one. */
bool tenon_emit_return(tenon_body *body, LLVMValueRef value);

/* ---- Calls ----
 *
 * `object` is of the method's own class, and NULL for a function without `this`. An argument of
 * class type is copied if it is trivially copyable, and is otherwise used up: the call destroys it.
 * An argument for `...` is an i32, an i64, a double or a pointer. On 32-bit Windows a class that is
 * used up may first be moved to the stack, by its move constructor or else its copy constructor.
 *
 * A result of class type is built at `result`, or in a new stack slot if that is NULL; its address
 * is returned, and it is yours to destroy. For void, the call instruction is returned. */

/* Calls a virtual method through the object's table. */
LLVMValueRef tenon_emit_call(tenon_body *body, const tenon_function *function, LLVMValueRef object,
                             const LLVMValueRef *arguments, size_t count, LLVMValueRef result);
/* Calls that very function, as `object.Class::method()` does. */
LLVMValueRef tenon_emit_call_direct(tenon_body *body, const tenon_function *function,
                                    LLVMValueRef object, const LLVMValueRef *arguments,
                                    size_t count, LLVMValueRef result);
LLVMValueRef tenon_emit_call_pointer(tenon_body *body, const tenon_type *function_type,
                                     LLVMValueRef pointer, const LLVMValueRef *arguments,
                                     size_t count, LLVMValueRef result);

/* ---- Objects ---- */

/* An uninitialised stack slot. */
LLVMValueRef tenon_emit_local(tenon_body *body, const tenon_type *type);
/* The declared constructor that C++ calls without arguments, or else the implicit one. A call of
 * this or the next must still give the arguments that have defaults. */
const tenon_function *tenon_emit_default_constructor(tenon_emitter *emitter,
                                                     const tenon_class *owner);
/* The declared constructor that copies a const object, or else the implicit one. */
const tenon_function *tenon_emit_copy_constructor(tenon_emitter *emitter, const tenon_class *owner);

/* Builds a complete object, so the class must not be abstract. */
bool tenon_emit_construct(tenon_body *body, const tenon_function *constructor, LLVMValueRef storage,
                          const LLVMValueRef *arguments, size_t count);
/* Only in a tenon_initializer, for the base that it was asked about. */
bool tenon_emit_construct_base(tenon_body *body, const tenon_function *constructor,
                               const LLVMValueRef *arguments, size_t count);
/* Destroys a complete object of exactly that class: now, or when the current scope is left. */
bool tenon_emit_destroy(tenon_body *body, const tenon_class *owner, LLVMValueRef object);
bool tenon_emit_destroy_with_scope(tenon_body *body, const tenon_class *owner, LLVMValueRef object);

/* These use the class's own `operator new` and `operator delete`, if you described any. `delete`
 * goes through a virtual destructor, and does nothing for a null pointer. The storage is freed even
 * if a constructor or a destructor throws. */
LLVMValueRef tenon_emit_new(tenon_body *body, const tenon_function *constructor,
                            const LLVMValueRef *arguments, size_t count);
bool tenon_emit_delete(tenon_body *body, const tenon_class *owner, LLVMValueRef object);
/* `new element[length]`, where the length is a size_t, and its `delete[]`. Objects of a class are
 * default-constructed, and scalars are left uninitialised. A length that is too great throws
 * std::bad_array_new_length, or gives null if the operator is noexcept. C++ may delete what you
 * make, and the other way round. */
LLVMValueRef tenon_emit_new_array(tenon_body *body, const tenon_type *element, LLVMValueRef length);
bool tenon_emit_delete_array(tenon_body *body, const tenon_type *element, LLVMValueRef array);

/* `object` is of the field's own class. Loads and stores are for scalars, bit-fields included, and
 * are never atomic. */
LLVMValueRef tenon_emit_field_address(tenon_body *body, const tenon_field *field,
                                      LLVMValueRef object);
LLVMValueRef tenon_emit_load_field(tenon_body *body, const tenon_field *field, LLVMValueRef object);
bool tenon_emit_store_field(tenon_body *body, const tenon_field *field, LLVMValueRef object,
                            LLVMValueRef value);

/* `static_cast`, to a base or back from one that is not virtual. Null stays null. */
LLVMValueRef tenon_emit_cast(tenon_body *body, LLVMValueRef object, const tenon_class *from,
                             const tenon_class *to);
/* Gives null if the object is no `to`. `tenon_emit_complete_object` is `dynamic_cast<void *>`. */
LLVMValueRef tenon_emit_dynamic_cast(tenon_body *body, LLVMValueRef object, const tenon_class *from,
                                     const tenon_class *to);
LLVMValueRef tenon_emit_complete_object(tenon_body *body, LLVMValueRef object,
                                        const tenon_class *from);
/* The address of the std::type_info of the dynamic type. `object` must not be null. */
LLVMValueRef tenon_emit_typeid(tenon_body *body, LLVMValueRef object, const tenon_class *from);

/* ---- Pointers to members ----
 *
 * A member pointer is a scalar. `type` is its type, from tenon_type_member_pointer, and `object` is
 * of that type's class. */

/* Constants: null, and `&Class::member` for the class that declares the member. */
LLVMValueRef tenon_emit_null_member_pointer(tenon_emitter *emitter, const tenon_type *type);
LLVMValueRef tenon_emit_field_pointer(tenon_emitter *emitter, const tenon_field *field);
LLVMValueRef tenon_emit_method_pointer(tenon_emitter *emitter, const tenon_function *method);
/* An i1 that is false for null. */
LLVMValueRef tenon_emit_member_pointer_is_set(tenon_body *body, const tenon_type *type,
                                              LLVMValueRef pointer);
/* `&(object->*pointer)` for a field, and `(object->*pointer)(arguments)` for a method. */
LLVMValueRef tenon_emit_member_address(tenon_body *body, const tenon_type *type,
                                       LLVMValueRef object, LLVMValueRef pointer);
LLVMValueRef tenon_emit_call_member_pointer(tenon_body *body, const tenon_type *type,
                                            LLVMValueRef object, LLVMValueRef pointer,
                                            const LLVMValueRef *arguments, size_t count,
                                            LLVMValueRef result);

/* ---- Scopes and exceptions. The code of each callback is a scope. ---- */

/* Use it around conditional code that adds a cleanup. */
bool tenon_emit_scope(tenon_body *body, tenon_code code, void *data);
/* Runs `code` when the current scope is left, by any way. The callback may be called any number of
 * times until then, and must not return from the function. */
bool tenon_emit_cleanup(tenon_body *body, tenon_code code, void *data);

typedef struct tenon_catch {
  /* NULL catches everything, so check a type that may have failed. A class that is caught by value
   * must not be abstract. It is copied, and the copy is destroyed at the end of the handler. */
  const tenon_type *type;
  tenon_code handler;
} tenon_catch;

/* The handlers are called after `code`, in order, unless nothing in it can throw. */
bool tenon_emit_try(tenon_body *body, tenon_code code, const tenon_catch *clauses, size_t count,
                    void *data);
/* What the innermost handler caught: a scalar, or the address of a class or of a referent. */
LLVMValueRef tenon_body_caught(tenon_body *body);

bool tenon_emit_throw_scalar(tenon_body *body, const tenon_type *type, LLVMValueRef value);
bool tenon_emit_throw_object(tenon_body *body, const tenon_function *constructor,
                             const LLVMValueRef *arguments, size_t count);
bool tenon_emit_rethrow(tenon_body *body);

/* ---- Statics ----
 *
 * Their code runs the first time that any thread gets there, while the others wait. If it throws,
 * the next thread to come tries again. */

/* Defines a variable from tenon_variable_declare_local if need be, and gives the global. It merges
 * with the copies that C++ units define, and starts as zeroes. */
LLVMValueRef tenon_emit_static_address(tenon_emitter *emitter, const tenon_variable *variable);
/* Makes it start as `value`, a constant of any LLVM type that has the variable's size. Do this
 * wherever C++ initialises the variable with a constant, since the linker may keep your copy. */
bool tenon_emit_static_constant(tenon_emitter *emitter, const tenon_variable *variable,
                                LLVMValueRef value);
/* The declaration of that variable, as a statement. Under the guard that C++ uses for it, this runs
 * `code`, which initialises it, and has it destroyed at exit. `code` is NULL for a constant or no
 * initialiser. Returns the global. */
LLVMValueRef tenon_emit_static_local(tenon_body *body, const tenon_variable *variable,
                                     tenon_code code, void *data);
/* Runs `code`, which initialises a global of your own. C++ knows nothing of its guard, and nothing
 * destroys it. The global may be thread-local. */
bool tenon_emit_once(tenon_body *body, LLVMValueRef variable, tenon_code code, void *data);

#ifdef __cplusplus
}
#endif

#endif
