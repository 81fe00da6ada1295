// The handler that ends a program whose exception nothing catches.
#pragma once

#include <corecrt.h>

_CRT_BEGIN_C_HEADER
typedef void(__cdecl *terminate_function)(void);
typedef void(__cdecl *terminate_handler)(void);

__declspec(noreturn) void __cdecl abort(void);
#ifdef __cplusplus
__declspec(noreturn) void __cdecl terminate() _CRT_NOEXCEPT;
terminate_handler __cdecl set_terminate(terminate_handler) _CRT_NOEXCEPT;
terminate_handler __cdecl _get_terminate();
#endif
_CRT_END_C_HEADER
