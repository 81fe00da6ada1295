// New handlers. Replaces mingw-w64's header, which includes <new>: libc++'s <new> includes this.
#pragma once

#include <corecrt.h>

#ifdef __cplusplus
#include <vcruntime_new.h>

extern "C++" {
namespace std {
typedef void (*new_handler)();
new_handler set_new_handler(new_handler) _CRT_NOEXCEPT;
new_handler get_new_handler() _CRT_NOEXCEPT;
} // namespace std
}
#endif

_CRT_BEGIN_C_HEADER
typedef int (*_PNH)(size_t);
_PNH _query_new_handler(void);
_PNH _set_new_handler(_PNH);
int _query_new_mode(void);
int _set_new_mode(int);
int _callnewh(size_t);
_CRT_END_C_HEADER
