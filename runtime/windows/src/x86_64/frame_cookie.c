// The handlers of MSVC's functions that have a stack cookie, but for the one that needs a DLL of
// its own.
#include "frame_cookie.h"

void __security_check_cookie(UINT_PTR cookie);
EXCEPTION_ROUTINE __CxxFrameHandler3;

// The low bits of a cookie's offset. The first two say when the function's own handler is wanted.
enum { WhenSearching = 1, WhenUnwinding = 2, IsRealigned = 4, AllFlags = 7 };

typedef struct {
  int offsetAndFlags;
  // Only in a realigned frame, whose variables start at this offset, rounded down.
  int baseOffset;
  int alignment;
} CookiePlace;

typedef struct {
  BYTE versionAndFlags, prologueSize, codeCount;
  BYTE frameRegister : 4, frameOffsetIn16s : 4;
} UnwindInfo;

static void checkCookie(UINT_PTR frame, const DISPATCHER_CONTEXT *dispatcher,
                        const CookiePlace *place) {
  const UINT_PTR base = place->offsetAndFlags & IsRealigned
                            ? (frame + place->baseOffset) & -(INT_PTR)place->alignment
                            : frame;
  const UINT_PTR stored = *(UINT_PTR *)(base + (place->offsetAndFlags & ~AllFlags));
  // The cookie was mixed with the frame register, or with the stack pointer if there is none.
  const UnwindInfo *unwind =
      (void *)(dispatcher->ImageBase + dispatcher->FunctionEntry->UnwindData);
  __security_check_cookie(stored ^
                          (frame + (unwind->frameRegister ? 16 * unwind->frameOffsetIn16s : 0)));
}

EXCEPTION_DISPOSITION __tenon_check_frame(EXCEPTION_RECORD *record, void *frame, CONTEXT *context,
                                          DISPATCHER_CONTEXT *dispatcher, size_t dataSize,
                                          EXCEPTION_ROUTINE *handler) {
  const CookiePlace *place = (void *)((char *)dispatcher->HandlerData + dataSize);
  checkCookie((UINT_PTR)frame, dispatcher, place);
  const int phase = record->ExceptionFlags & EXCEPTION_UNWIND ? WhenUnwinding : WhenSearching;
  return handler && place->offsetAndFlags & phase ? handler(record, frame, context, dispatcher)
                                                  : ExceptionContinueSearch;
}

EXCEPTION_DISPOSITION __GSHandlerCheck(EXCEPTION_RECORD *record, void *frame, CONTEXT *context,
                                       DISPATCHER_CONTEXT *dispatcher) {
  return __tenon_check_frame(record, frame, context, dispatcher, 0, NULL);
}

EXCEPTION_DISPOSITION __GSHandlerCheck_SEH(EXCEPTION_RECORD *record, void *frame, CONTEXT *context,
                                           DISPATCHER_CONTEXT *dispatcher) {
  const SCOPE_TABLE_AMD64 *scopes = dispatcher->HandlerData;
  const size_t size = sizeof scopes->Count + scopes->Count * sizeof scopes->ScopeRecord[0];
  return __tenon_check_frame(record, frame, context, dispatcher, size,
                             (EXCEPTION_ROUTINE *)(void *)__C_specific_handler);
}

EXCEPTION_DISPOSITION __GSHandlerCheck_EH(EXCEPTION_RECORD *record, void *frame, CONTEXT *context,
                                          DISPATCHER_CONTEXT *dispatcher) {
  return __tenon_check_frame(record, frame, context, dispatcher, sizeof(DWORD), __CxxFrameHandler3);
}
