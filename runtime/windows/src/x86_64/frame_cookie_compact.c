// The handler of a function with a stack cookie and compact exception tables. It is apart, so that
// only its users need vcruntime140_1.dll.
#include "frame_cookie.h"

EXCEPTION_ROUTINE __CxxFrameHandler4;

EXCEPTION_DISPOSITION __GSHandlerCheck_EH4(EXCEPTION_RECORD *record, void *frame, CONTEXT *context,
                                           DISPATCHER_CONTEXT *dispatcher) {
  return __tenon_check_frame(record, frame, context, dispatcher, sizeof(DWORD), __CxxFrameHandler4);
}
