// Prepares a program for its main function.
#include "runtime.h"

void _set_app_type(ProgramKind kind);
int _configure_narrow_argv(int mode);
int _configure_wide_argv(int mode);
int _initialize_narrow_environment(void);
int _initialize_wide_environment(void);
int _seh_filter_exe(unsigned long code, EXCEPTION_POINTERS *exception);
void _register_thread_local_exe_atexit_callback(PIMAGE_TLS_CALLBACK callback);
_Noreturn void terminate(void);

enum { UnexpandedArguments = 1, StartupFailed = 255 };
static const DWORD cxxExceptionCode = 0xE06D7363;

static LONG WINAPI filterUnhandledException(EXCEPTION_POINTERS *exception) {
  DWORD code = exception->ExceptionRecord->ExceptionCode;
  if (code == cxxExceptionCode)
    terminate();
  // Calls the handler that signal() has set for a fault, if there is one.
  return _seh_filter_exe(code, exception);
}

static bool readArguments(TextKind text) {
  if (text == WideText)
    return _configure_wide_argv(UnexpandedArguments) == 0 && _initialize_wide_environment() == 0;
  return _configure_narrow_argv(UnexpandedArguments) == 0 && _initialize_narrow_environment() == 0;
}

void __tenon_start_program(ProgramKind kind, TextKind text) {
  __security_init_cookie();
  _set_app_type(kind);
  SetUnhandledExceptionFilter(filterUnhandledException);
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
