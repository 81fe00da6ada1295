// New handlers.
#pragma once

#include <corecrt.h>

#ifdef __cplusplus
#include <vcruntime_new.h>

extern "C++" {
namespace std {
typedef void(__cdecl *new_handler)();
new_handler __cdecl set_new_handler(new_handler) _CRT_NOEXCEPT;
new_handler __cdecl get_new_handler() _CRT_NOEXCEPT;
} // namespace std
}
#endif

_CRT_BEGIN_C_HEADER
typedef int(__cdecl *_PNH)(size_t);
_PNH __cdecl _query_new_handler(void);
_PNH __cdecl _set_new_handler(_PNH);
int __cdecl _query_new_mode(void);
int __cdecl _set_new_mode(int);
int __cdecl _callnewh(size_t);
_CRT_END_C_HEADER
