// Defines the class Counter, which objc_class.m declares, through the C API alone.
#include "check.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <string.h>
#include <tenon/objc.h>

static tenon_context *context;
static tenon_emitter *emitter;
static LLVMBuilderRef builder;
static const tenon_type *idType, *selectorType, *intType, *spanType, *addType, *spanMethodType;
static const tenon_field *totalField;

static tenon_class *declareStruct(const char *name) {
  return tenon_class_declare(tenon_name_get(context, NULL, name), TENON_C_STRUCT);
}

static const tenon_type *pointerTo(const char *name) {
  return tenon_type_pointer(tenon_type_class(declareStruct(name)));
}

static const tenon_type *methodType(const tenon_type *result, const tenon_type *parameter) {
  const tenon_type *parameters[] = {idType, selectorType, parameter};
  return tenon_type_function(result, parameters, parameter ? 3 : 2, 0);
}

static const tenon_function *define(const char *name, const tenon_type *type, tenon_code code) {
  const tenon_function *function =
      tenon_function_declare(tenon_name_get(context, NULL, name), type, 0);
  tenon_emit_define(emitter, function, builder, code, NULL);
  return function;
}

// total += [super add:amount]; return total;
static void add(tenon_body *body, void *data) {
  (void)data;
  LLVMValueRef self = tenon_body_parameter(body, 0), amount = tenon_body_parameter(body, 2);
  const tenon_objc_message message = {"add:", addType, "Base", false};
  LLVMValueRef added = tenon_emit_objc_send(body, &message, self, &amount, 1, NULL);
  CHECK(added);
  LLVMValueRef total =
      LLVMBuildAdd(builder, tenon_emit_load_field(body, totalField, self), added, "");
  tenon_emit_store_field(body, totalField, self, total);
  tenon_emit_return(body, total);
}

// return [other span];
static void spanOf(tenon_body *body, void *data) {
  (void)data;
  const tenon_objc_message message = {"span", spanMethodType, NULL, false};
  tenon_emit_objc_send(body, &message, tenon_body_parameter(body, 2), NULL, 0,
                       tenon_body_result(body));
}

// return [Counter new];
static void make(tenon_body *body, void *data) {
  (void)data;
  const tenon_objc_message message = {"new", methodType(idType, NULL), NULL, false};
  LLVMValueRef counter = tenon_emit_objc_find_class(body, "Counter");
  tenon_emit_return(body, tenon_emit_objc_send(body, &message, counter, NULL, 0, NULL));
}

static const tenon_class *describeTypes(void) {
  idType = pointerTo("objc_object");
  selectorType = pointerTo("objc_selector");
  intType = tenon_type_builtin(context, TENON_INT);
  tenon_class *span = declareStruct("Span");
  tenon_class_add_field(span, "ends",
                        tenon_type_array(tenon_type_builtin(context, TENON_DOUBLE), 3), 0, 0);
  tenon_class_complete(span);
  spanType = tenon_type_class(span);
  addType = methodType(intType, intType);
  spanMethodType = methodType(spanType, NULL);

  tenon_class *instance = declareStruct("Counter");
  tenon_class_add_field(instance, "isa", pointerTo("objc_class"), 0, 0);
  tenon_class_add_field(instance, "factor", intType, 0, 0);
  totalField = tenon_class_add_field(instance, "total", intType, 0, 0);
  tenon_class_complete(instance);
  return instance;
}

int main(int count, char **arguments) {
  CHECK(count == 4);
  LLVMContextRef llvm = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("counter", llvm);
  builder = LLVMCreateBuilderInContext(llvm);
  context = tenon_context_create(arguments[1], 0);
  emitter = tenon_emitter_create(context, module);
  const tenon_class *instance = describeTypes();

  const tenon_function *adder = define("add", addType, strstr(arguments[1], "linux") ? add : NULL);
  const tenon_objc_method methods[] = {
      {arguments[2], adder, false}, {"make", define("make", methodType(idType, NULL), make), true}};
  const tenon_objc_class counter = {"Counter", "Base", instance, 2, methods, 2};
  tenon_emit_objc_class(emitter, &counter);
  const tenon_objc_method extra = {
      "spanOf:", define("spanOf", methodType(spanType, idType), spanOf), false};
  tenon_emit_objc_category(emitter, "Base", "Spans", &extra, 1);
  if (!tenon_emitter_finish(emitter)) {
    puts(tenon_error(context));
    return 1;
  }
  return LLVMVerifyModule(module, LLVMPrintMessageAction, NULL) ||
         LLVMPrintModuleToFile(module, arguments[3], NULL);
}
