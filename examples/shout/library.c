/* The C++ declarations that Shout's programs use. Only what bears on the ABI need be described. */
#include "library.h"

#define FUNCTION(flags, result, ...)                                                               \
  tenon_type_function(result, (const tenon_type *[]){__VA_ARGS__},                                 \
                      sizeof((const tenon_type *[]){__VA_ARGS__}) / sizeof(void *), flags)

struct common_types {
  const tenon_type *nothing, *integer, *buffer, *text;
};

static tenon_class *declare(tenon_context *context, const tenon_name *scope, const char *name) {
  return tenon_class_declare(tenon_name_get(context, scope, name), TENON_CLASS);
}

/* The base of ICU's classes, which gives them ICU's allocator. */
static const tenon_class *describe_memory(tenon_context *context, const tenon_name *icu,
                                          const struct common_types *types) {
  const tenon_type *storage = tenon_type_pointer(types->nothing);
  const tenon_type *size = tenon_type_builtin(context, TENON_SIZE_T);
  tenon_class *memory = declare(context, icu, "UMemory");
  tenon_class_add_method(memory, "operator new", FUNCTION(TENON_NOEXCEPT, storage, size),
                         TENON_STATIC);
  tenon_class_add_method(memory, "operator delete",
                         FUNCTION(TENON_NOEXCEPT, types->nothing, storage), TENON_STATIC);
  tenon_class_complete(memory);
  return memory;
}

static void describe_icu(struct library *library, tenon_context *context, const tenon_name *icu,
                         const struct common_types *types) {
  const tenon_type *integer = types->integer;
  const tenon_class *memory = describe_memory(context, icu, types);

  /* Its constructor is inline and empty, so the implicit one will do. */
  tenon_class *sink = declare(context, icu, "ByteSink");
  tenon_class_add_base(sink, memory, 0);
  tenon_class_add_destructor(sink, TENON_VIRTUAL);
  tenon_class_add_method(sink, "Append", library->append_type, TENON_VIRTUAL | TENON_PURE);
  tenon_class_add_method(sink, "GetAppendBuffer",
                         FUNCTION(0, types->buffer, integer, integer, types->buffer, integer,
                                  tenon_type_pointer(integer)),
                         TENON_VIRTUAL);
  tenon_class_add_method(sink, "Flush", library->action_type, TENON_VIRTUAL);
  tenon_class_complete(sink);
  library->byte_sink = sink;

  tenon_class *piece = declare(context, icu, "StringPiece");
  tenon_class_add_base(piece, memory, 0);
  tenon_class_add_field(piece, "ptr_", types->text, 0, TENON_PRIVATE);
  tenon_class_add_field(piece, "length_", integer, 0, TENON_PRIVATE);
  library->piece_from_string =
      tenon_class_add_constructor(piece, FUNCTION(0, types->nothing, types->text), 0);
  tenon_class_complete(piece);
  library->string_piece = piece;

  library->error_code = tenon_type_enum(tenon_name_get(context, NULL, "UErrorCode"), integer);
  const tenon_type *mapping =
      FUNCTION(0, types->nothing, types->text, tenon_type_builtin(context, TENON_UNSIGNED_INT),
               tenon_type_class(piece), tenon_type_reference(tenon_type_class(sink)),
               tenon_type_pointer(tenon_type_class(declare(context, icu, "Edits"))),
               tenon_type_reference(library->error_code));
  tenon_class *case_map = declare(context, icu, "CaseMap");
  library->to_upper = tenon_class_add_method(case_map, "utf8ToUpper", mapping, TENON_STATIC);
  tenon_class_complete(case_map);
}

/* ICU throws nothing, so the thrower is in fmt's DLL on Windows, and in libstdc++ on Linux. */
static void describe_exceptions(struct library *library, tenon_context *context, bool is_windows,
                                const struct common_types *types) {
  tenon_class *exception = declare(context, NULL, "std::exception");
  tenon_class_add_destructor(exception, TENON_VIRTUAL);
  library->what = tenon_class_add_method(
      exception, "what", tenon_type_function(types->text, NULL, 0, TENON_CONST | TENON_NOEXCEPT),
      TENON_VIRTUAL);
  tenon_class_complete(exception);
  library->exception_reference = tenon_type_reference(tenon_type_class(exception));

  const char *thrower = is_windows ? "fmt::v12::report_error" : "std::__throw_runtime_error";
  library->raise = tenon_function_declare(tenon_name_get(context, NULL, thrower),
                                          FUNCTION(0, types->nothing, types->text), 0);
}

struct library describe_library(tenon_context *context, const char *icu_namespace,
                                bool is_windows) {
  const tenon_type *character = tenon_type_builtin(context, TENON_CHAR);
  const struct common_types types = {
      .nothing = tenon_type_builtin(context, TENON_VOID),
      .integer = tenon_type_builtin(context, TENON_INT),
      .buffer = tenon_type_pointer(character),
      .text = tenon_type_pointer(tenon_type_qualified(character, TENON_CONST))};
  struct library library = {
      .action_type = tenon_type_function(types.nothing, NULL, 0, 0),
      .append_type = FUNCTION(0, types.nothing, types.text, types.integer),
      .main =
          tenon_function_declare(tenon_name_get(context, NULL, "main"),
                                 tenon_type_function(types.integer, NULL, 0, 0), TENON_EXTERN_C),
      .printf = tenon_function_declare(
          tenon_name_get(context, NULL, "printf"),
          FUNCTION(TENON_VARIADIC | TENON_NOEXCEPT, types.integer, types.text), TENON_EXTERN_C)};
  describe_icu(&library, context, tenon_name_get(context, NULL, icu_namespace), &types);
  describe_exceptions(&library, context, is_windows, &types);
  return library;
}
