// Copies that check the room at their destination.
#pragma once

#include <errno.h>
#include <vcruntime_string.h>

_CRT_BEGIN_C_HEADER
errno_t __cdecl memcpy_s(void *, rsize_t, const void *, rsize_t);
errno_t __cdecl memmove_s(void *, rsize_t, const void *, rsize_t);
_CRT_END_C_HEADER
