/* The Objective-C part of libtenon-emit: define classes and send messages, for GCC's runtime on
 * Linux. Link the program with -lobjc. The rules of emit.h apply.
 *
 * A method is an ordinary function whose first two parameters are pointers: the receiver and the
 * selector. Type encodings are worked out from types. As in the runtime's own headers, `id`,
 * `Class` and `SEL` are pointers to structs named objc_object, objc_class and objc_selector. */
#ifndef TENON_OBJC_H
#define TENON_OBJC_H

#include <tenon/emit.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tenon_objc_method {
  /* Such as "moveBy:turning:". */
  const char *selector;
  /* Define it with tenon_emit_define, before or after, or anywhere else in the program. */
  const tenon_function *function;
  bool is_class_method;
} tenon_objc_method;

typedef struct tenon_objc_class {
  const char *name;
  /* NULL for a root class. */
  const char *superclass;
  /* A complete struct of all the instance variables, from the class pointer on, of which the first
   * `inherited_count` are the superclasses'. Use its fields to load and store them. */
  const tenon_class *instance;
  size_t inherited_count;
  const tenon_objc_method *methods;
  size_t method_count;
} tenon_objc_class;

/* The runtime learns of the class when the program is loaded. */
bool tenon_emit_objc_class(tenon_emitter *emitter, const tenon_objc_class *description);
/* Adds methods to a class that may be defined anywhere. */
bool tenon_emit_objc_category(tenon_emitter *emitter, const char *class_name, const char *name,
                              const tenon_objc_method *methods, size_t count);

/* The class object, to send class methods to. */
LLVMValueRef tenon_emit_objc_find_class(tenon_body *body, const char *name);

typedef struct tenon_objc_message {
  const char *selector;
  /* The method's function type, with the receiver and the selector. */
  const tenon_type *type;
  /* For a message to `super`: the class at which the search starts, and whether the sender is a
   * class method. Otherwise NULL. */
  const char *superclass;
  bool is_class_method;
} tenon_objc_message;

/* `arguments` are those after the receiver and the selector. The result is as for tenon_emit_call,
 * and its bytes are zero if the receiver is nil. */
LLVMValueRef tenon_emit_objc_send(tenon_body *body, const tenon_objc_message *message,
                                  LLVMValueRef receiver, const LLVMValueRef *arguments,
                                  size_t count, LLVMValueRef result);

#ifdef __cplusplus
}
#endif

#endif
