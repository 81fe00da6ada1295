// Structured exceptions.
#pragma once

#include <vcruntime.h>

#define EXCEPTION_CONTINUE_EXECUTION (-1)
#define EXCEPTION_CONTINUE_SEARCH 0
#define EXCEPTION_EXECUTE_HANDLER 1

#define GetExceptionCode _exception_code
#define exception_code _exception_code
#define AbnormalTermination _abnormal_termination
#define abnormal_termination _abnormal_termination
#define GetExceptionInformation() ((struct _EXCEPTION_POINTERS *)_exception_info())
#define exception_info() GetExceptionInformation()

_CRT_BEGIN_C_HEADER
typedef enum _EXCEPTION_DISPOSITION {
  ExceptionContinueExecution,
  ExceptionContinueSearch,
  ExceptionNestedException,
  ExceptionCollidedUnwind
} EXCEPTION_DISPOSITION;

struct _CONTEXT;
struct _DISPATCHER_CONTEXT;
struct _EXCEPTION_POINTERS;
struct _EXCEPTION_RECORD;

unsigned long __cdecl _exception_code(void);
void *__cdecl _exception_info(void);
int __cdecl _abnormal_termination(void);
#ifdef _WIN64
EXCEPTION_DISPOSITION __cdecl __C_specific_handler(struct _EXCEPTION_RECORD *, void *,
                                                   struct _CONTEXT *, struct _DISPATCHER_CONTEXT *);
#endif
_CRT_END_C_HEADER
