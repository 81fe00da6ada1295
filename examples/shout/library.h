/* The C++ declarations that Shout's programs use. */
#pragma once

#include <tenon/abi.h>

struct library {
  /* void(), and void(const char *, int). */
  const tenon_type *action_type, *append_type;
  const tenon_function *main, *printf;

  const tenon_class *byte_sink, *string_piece;
  const tenon_function *piece_from_string, *to_upper;
  const tenon_type *error_code;

  /* Throws a class derived from std::exception. */
  const tenon_function *raise, *what;
  const tenon_type *exception_reference;
};

/* `icu_namespace` has ICU's version in it, as in "icu_72". */
struct library describe_library(tenon_context *context, const char *icu_namespace, bool is_windows);
