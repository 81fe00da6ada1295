// Gives COM interfaces the identifiers that __uuidof reads.
#pragma once

#include_next <rpcndr.h>

#undef MIDL_INTERFACE
#define MIDL_INTERFACE(id) struct DECLSPEC_UUID(id) DECLSPEC_NOVTABLE
