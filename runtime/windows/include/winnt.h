// Keeps <x86intrin.h> out of <windows.h>, where it would take half of the time to parse.
#pragma once

#pragma push_macro("__X86INTRIN_H")
#undef __X86INTRIN_H
#define __X86INTRIN_H
#include_next <winnt.h>
#pragma pop_macro("__X86INTRIN_H")
