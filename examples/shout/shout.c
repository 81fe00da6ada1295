/* A front end for Shout, a language of two statements, on libtenon-emit's C API. It links no Clang.
 *
 *   upper LOCALE TEXT   ICU puts TEXT in capitals, and hands them to our subclass of icu::ByteSink.
 *   fail TEXT           A C++ library throws TEXT, and we catch it as a std::exception.
 *
 * usage: shout TARGET ICU_NAMESPACE SCRIPT OBJECT */
#include "library.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <stdio.h>
#include <string.h>
#include <tenon/emit.h>

typedef struct {
  struct library library;
  tenon_emitter *emitter;
  LLVMBuilderRef builder;
  LLVMTypeRef int_type;

  /* struct Printer : icu::ByteSink { Printer(); void Append(...); void Flush(); int total; }; */
  tenon_class *printer;
  const tenon_function *constructor, *append, *flush;
  const tenon_field *total;

  FILE *script;
  /* What the current statement is about. */
  const char *locale, *text;
  bool has_bad_line;
} compiler;

static LLVMValueRef integer(const compiler *self, size_t value) {
  return LLVMConstInt(self->int_type, value, false);
}

static LLVMValueRef string(const compiler *self, const char *text) {
  return LLVMBuildGlobalString(self->builder, text, "text");
}

static void describe_printer(compiler *self, tenon_context *context) {
  const struct library *library = &self->library;
  self->printer =
      tenon_class_declare(tenon_name_get(context, NULL, "shout::Printer"), TENON_STRUCT);
  tenon_class_add_base(self->printer, library->byte_sink, 0);
  self->constructor = tenon_class_add_constructor(self->printer, library->action_type, 0);
  self->append = tenon_class_add_method(self->printer, "Append", library->append_type, 0);
  self->flush = tenon_class_add_method(self->printer, "Flush", library->action_type, 0);
  self->total =
      tenon_class_add_field(self->printer, "total", tenon_type_builtin(context, TENON_INT), 0, 0);
  tenon_class_complete(self->printer);
}

static void emit_constructor(tenon_body *body, void *data) {
  const compiler *self = data;
  tenon_emit_store_field(body, self->total, tenon_body_this(body), integer(self, 0));
}

static void emit_append(tenon_body *body, void *data) {
  const compiler *self = data;
  LLVMValueRef object = tenon_body_this(body);
  LLVMValueRef length = tenon_body_parameter(body, 1);
  LLVMValueRef arguments[] = {string(self, "%.*s"), length, tenon_body_parameter(body, 0)};
  tenon_emit_call(body, self->library.printf, NULL, arguments, 3, NULL);
  LLVMValueRef total = tenon_emit_load_field(body, self->total, object);
  if (total)
    tenon_emit_store_field(body, self->total, object,
                           LLVMBuildAdd(self->builder, total, length, ""));
}

static void emit_flush(tenon_body *body, void *data) {
  const compiler *self = data;
  LLVMValueRef arguments[] = {string(self, " (%d bytes)\n"),
                              tenon_emit_load_field(body, self->total, tenon_body_this(body))};
  tenon_emit_call(body, self->library.printf, NULL, arguments, 2, NULL);
}

static void emit_upper(tenon_body *body, const compiler *self) {
  const struct library *library = &self->library;
  LLVMValueRef printer = tenon_emit_new(body, self->constructor, NULL, 0);
  LLVMValueRef sink = tenon_emit_cast(body, printer, self->printer, library->byte_sink);

  LLVMValueRef piece = tenon_emit_local(body, tenon_type_class(library->string_piece));
  LLVMValueRef bytes[] = {string(self, self->text)};
  tenon_emit_construct(body, library->piece_from_string, piece, bytes, 1);

  LLVMValueRef status = tenon_emit_local(body, library->error_code);
  if (!status)
    return;
  LLVMBuildStore(self->builder, integer(self, 0), status);
  LLVMValueRef arguments[] = {string(self, self->locale),
                              integer(self, 0),
                              piece,
                              sink,
                              LLVMConstNull(LLVMTypeOf(status)),
                              status};
  tenon_emit_call(body, library->to_upper, NULL, arguments, 6, NULL);
  tenon_emit_delete(body, library->byte_sink, sink);
}

static void emit_raise(tenon_body *body, void *data) {
  const compiler *self = data;
  LLVMValueRef message = string(self, self->text);
  tenon_emit_call(body, self->library.raise, NULL, &message, 1, NULL);
}

static void emit_report(tenon_body *body, void *data) {
  const compiler *self = data;
  LLVMValueRef arguments[] = {
      string(self, "caught: %s\n"),
      tenon_emit_call(body, self->library.what, tenon_body_caught(body), NULL, 0, NULL)};
  tenon_emit_call(body, self->library.printf, NULL, arguments, 2, NULL);
}

/* Ends the first word of `line`, and returns the rest. */
static char *split(char *line) {
  char *rest = line + strcspn(line, " ");
  if (*rest)
    *rest++ = '\0';
  return rest;
}

static void emit_main(tenon_body *body, void *data) {
  compiler *self = data;
  char line[1024];
  for (int number = 1; fgets(line, sizeof line, self->script); ++number) {
    line[strcspn(line, "\r\n")] = '\0';
    char *rest = split(line);
    if (strcmp(line, "upper") == 0) {
      self->locale = rest;
      self->text = split(rest);
      emit_upper(body, self);
    } else if (strcmp(line, "fail") == 0) {
      self->text = rest;
      const tenon_catch handler = {self->library.exception_reference, emit_report};
      tenon_emit_try(body, emit_raise, &handler, 1, self);
    } else if (*line && *line != '#') {
      fprintf(stderr, "shout: line %d: unknown statement '%s'\n", number, line);
      self->has_bad_line = true;
    }
  }
  tenon_emit_return(body, integer(self, 0));
}

static bool write_object(LLVMModuleRef module, const char *path) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  const char *triple = LLVMGetTarget(module);
  LLVMTargetRef target = NULL;
  char *message = NULL;
  bool failed = LLVMVerifyModule(module, LLVMPrintMessageAction, NULL) ||
                LLVMGetTargetFromTriple(triple, &target, &message);
  if (!failed) {
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        target, triple, "x86-64", "", LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault);
    failed = LLVMTargetMachineEmitToFile(machine, module, path, LLVMObjectFile, &message);
    LLVMDisposeTargetMachine(machine);
  }
  if (message)
    fprintf(stderr, "shout: %s\n", message);
  LLVMDisposeMessage(message);
  return !failed;
}

static bool compile(compiler *self, tenon_context *context, const char *path) {
  LLVMContextRef llvm = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("shout", llvm);
  self->builder = LLVMCreateBuilderInContext(llvm);
  self->int_type = LLVMInt32TypeInContext(llvm);
  self->emitter = tenon_emitter_create(context, module);

  describe_printer(self, context);
  tenon_emit_define(self->emitter, self->constructor, self->builder, emit_constructor, self);
  tenon_emit_define(self->emitter, self->append, self->builder, emit_append, self);
  tenon_emit_define(self->emitter, self->flush, self->builder, emit_flush, self);
  tenon_emit_define(self->emitter, self->library.main, self->builder, emit_main, self);
  bool is_done = tenon_emitter_finish(self->emitter);
  if (!is_done)
    fprintf(stderr, "shout: %s\n", tenon_error(context));
  is_done = is_done && !self->has_bad_line && write_object(module, path);

  tenon_emitter_destroy(self->emitter);
  LLVMDisposeBuilder(self->builder);
  LLVMDisposeModule(module);
  LLVMContextDispose(llvm);
  return is_done;
}

int main(int argc, char **argv) {
  if (argc != 5) {
    fputs("usage: shout TARGET ICU_NAMESPACE SCRIPT OBJECT\n", stderr);
    return 2;
  }
  compiler self = {.script = fopen(argv[3], "r")};
  if (!self.script) {
    perror(argv[3]);
    return 1;
  }
  bool is_done = false;
  tenon_context *context = tenon_context_create(argv[1], 0);
  if (context) {
    self.library = describe_library(context, argv[2], strstr(argv[1], "windows") != NULL);
    is_done = compile(&self, context, argv[4]);
    tenon_context_destroy(context);
  } else {
    fprintf(stderr, "shout: unknown target '%s'\n", argv[1]);
  }
  fclose(self.script);
  return is_done ? 0 : 1;
}
