#include <stdio.h>
#include <tenon/abi.h>

int main(void) {
  tenon_context *context = tenon_context_create("x86_64-pc-windows-msvc", 0);
  const tenon_type *getter =
      tenon_type_function(tenon_type_builtin(context, TENON_DOUBLE), NULL, 0, TENON_CONST);

  tenon_class *shape =
      tenon_class_declare(tenon_name_get(context, NULL, "geometry::Shape"), TENON_CLASS);
  tenon_class_add_destructor(shape, TENON_VIRTUAL);
  const tenon_function *area = tenon_class_add_method(shape, "area", getter, TENON_VIRTUAL);
  tenon_class_complete(shape);

  const char *symbol = tenon_function_symbol(area, TENON_COMPLETE);
  const tenon_dispatch *dispatch = tenon_function_dispatch(area, TENON_COMPLETE);
  if (tenon_error(context)) {
    fprintf(stderr, "%s\n", tenon_error(context));
    return 1;
  }
  printf("%s is in slot %d\n", symbol, (int)dispatch->slot);
  tenon_context_destroy(context);
  return 0;
}
