// Handlers for termination, and the translation of structured exceptions to C++ ones.
#pragma once

#include <corecrt.h>

class type_info;
struct _EXCEPTION_POINTERS;

typedef void (*terminate_function)();
typedef void (*terminate_handler)();
typedef void (*unexpected_function)();
typedef void (*unexpected_handler)();
typedef void (*_se_translator_function)(unsigned, _EXCEPTION_POINTERS *);

extern "C" {
__declspec(noreturn) void terminate() throw();
terminate_handler set_terminate(terminate_handler) throw();
terminate_handler _get_terminate();
__declspec(noreturn) void unexpected();
unexpected_handler set_unexpected(unexpected_handler) throw();
unexpected_handler _get_unexpected();
_se_translator_function _set_se_translator(_se_translator_function);
int _is_exception_typeof(const type_info &, _EXCEPTION_POINTERS *);
bool __uncaught_exception();
int __uncaught_exceptions();
}
