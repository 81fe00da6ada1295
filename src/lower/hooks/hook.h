// Stands before a method of Clang's front end, where that offers no callback.
//
// The linker's --wrap=NAME sends each call of NAME to __wrap_NAME, and __real_NAME to the original.
// src/CMakeLists.txt takes the names from the lines of this folder that start with a HOOK macro.
// Calls within one of Clang's object files are not redirected, so each way in from outside needs
// its own hook. The files here are compiled without access control.
#pragma once

/// Declares `hooked::name`, which the caller defines, and `original::name`. The parameters start
/// with the method's object.
#define HOOK(symbol, Result, name, ...)                                                            \
  namespace hooked {                                                                               \
  Result name(__VA_ARGS__) __asm__("__wrap_" symbol);                                              \
  }                                                                                                \
  namespace original {                                                                             \
  Result name(__VA_ARGS__) __asm__("__real_" symbol);                                              \
  }
