// MSVC gives a function that has a stack cookie an exception handler, which checks the cookie
// before anything trusts the frame.
#pragma once

#include "../runtime.h"

/// Ends the process if the cookie is broken. Otherwise passes the exception to the function's own
/// handler, if it has one. That handler's data, of this size, comes before the cookie's.
EXCEPTION_DISPOSITION __tenon_check_frame(EXCEPTION_RECORD *record, void *frame, CONTEXT *context,
                                          DISPATCHER_CONTEXT *dispatcher, size_t dataSize,
                                          EXCEPTION_ROUTINE *handler);
