// Chooses the one form of Microsoft's STL that can be had: the release DLL. A debug build then has
// the layouts of a release build, and can call one.
#pragma once

#if _ITERATOR_DEBUG_LEVEL > 0 || _SECURE_SCL || _HAS_ITERATOR_DEBUGGING
#error "iterator debugging needs Microsoft's debug DLL: for checks, define _MSVC_STL_HARDENING=1"
#endif

// Only Wine's DLL can be had for x86, and it must set up each mutex itself.
#if defined(_M_IX86) && !defined(_DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR)
#define _DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR
#endif

// Under _DEBUG a regular expression would have one more member.
#ifndef _ENHANCED_REGEX_VISUALIZER
#define _ENHANCED_REGEX_VISUALIZER 0
#endif

// The program's own assertions still follow _DEBUG.
#pragma push_macro("new")
#undef new
#include <crtdbg.h>
#pragma pop_macro("new")

#pragma push_macro("_DEBUG")
#pragma push_macro("_DLL")
#undef _DEBUG
#undef _DLL
#define _DLL 1
#include_next <yvals.h>
#pragma pop_macro("_DLL")
#pragma pop_macro("_DEBUG")
