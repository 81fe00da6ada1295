// The state of C++ exceptions, and the translation of structured exceptions to them.
#pragma once

#include <corecrt_terminate.h>

#ifdef __cplusplus
class type_info;
struct _EXCEPTION_POINTERS;

typedef void(__cdecl *unexpected_function)();
typedef void(__cdecl *unexpected_handler)();
typedef void(__cdecl *_se_translator_function)(unsigned, _EXCEPTION_POINTERS *);

extern "C" {
__declspec(noreturn) void __cdecl unexpected();
unexpected_handler __cdecl set_unexpected(unexpected_handler) _CRT_NOEXCEPT;
unexpected_handler __cdecl _get_unexpected();
_se_translator_function __cdecl _set_se_translator(_se_translator_function);
int __cdecl _is_exception_typeof(const type_info &, _EXCEPTION_POINTERS *);
bool __cdecl __uncaught_exception();
int __cdecl __uncaught_exceptions();
}
#endif
