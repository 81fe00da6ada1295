// The version of the runtime that these headers describe.
#pragma once

#define _VC_CRT_MAJOR_VERSION 14
#define _VC_CRT_MINOR_VERSION 0
#define _VC_CRT_BUILD_VERSION 0
#define _VC_CRT_RBUILD_VERSION 0
