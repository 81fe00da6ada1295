// Prepares a program for its main function.
#include "runtime.h"

#include "cxx_exception.h"

#include <math.h>

_Noreturn void terminate(void);

enum { StartupFailed = 255 };

__attribute__((weak)) const _crt_argv_mode __tenon_argument_mode = _crt_argv_unexpanded_arguments;
__attribute__((weak)) int _matherr(struct _exception *);

static LONG WINAPI filterUnhandledException(EXCEPTION_POINTERS *exception) {
  DWORD code = exception->ExceptionRecord->ExceptionCode;
  if (code == CXX_EXCEPTION_CODE) {
    // The terminate handler may ask which exception it was.
    *__current_exception() = exception->ExceptionRecord;
    terminate();
  }
  // Calls the handler that signal() has set for a fault, if there is one.
  return _seh_filter_exe(code, exception);
}

static bool readArguments(TextKind text) {
  if (text == WideText)
    return _configure_wide_argv(__tenon_argument_mode) == 0 && _initialize_wide_environment() == 0;
  return _configure_narrow_argv(__tenon_argument_mode) == 0 &&
         _initialize_narrow_environment() == 0;
}

void __tenon_start_program(_crt_app_type kind, TextKind text) {
  __security_init_cookie();
  _set_app_type(kind);
  SetUnhandledExceptionFilter(filterUnhandledException);
  if (_matherr)
    __setusermatherr(_matherr);
  // exit() calls this first: a thread's thread_local objects die before the statics.
  _register_thread_local_exe_atexit_callback(__dyn_tls_dtor);
  if (!readArguments(text) || !__tenon_initialize_module())
    _exit(StartupFailed);
}

int __tenon_show_command(void) {
  STARTUPINFOW startup;
  GetStartupInfoW(&startup);
  return startup.dwFlags & STARTF_USESHOWWINDOW ? startup.wShowWindow : SW_SHOWDEFAULT;
}
