// Every header of Microsoft's STL starts here. These are the macros that it expects of the runtime.
#pragma once

#include <vcruntime.h>

#define _CRT_PACKING 8
#define _CRT_GUARDOVERFLOW
#define _PGLOBAL
#define _MSVC_CONSTEXPR

// Functions are reached through import thunks. The headers mark their data themselves.
#define _CRTIMP2
#define _MRTIMP2
#define _CRT_SATELLITE_1
#define _CRT_SATELLITE_2
#define _CRT_SATELLITE_CODECVT_IDS_NOIMPORT
#define _CRT_SATELLITE_CODECVT_IDS __declspec(dllimport)

#include_next <yvals_core.h>
