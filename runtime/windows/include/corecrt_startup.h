// What start-up code asks of the UCRT.
#pragma once

#include <corecrt.h>

_CRT_BEGIN_C_HEADER
struct _exception;
struct _EXCEPTION_POINTERS;

typedef void(__cdecl *_PVFV)(void);
typedef int(__cdecl *_PIFV)(void);
typedef int(__cdecl *_onexit_t)(void);
typedef struct _onexit_table_t {
  _PVFV *_first, *_last, *_end;
} _onexit_table_t;
typedef enum _crt_app_type { _crt_unknown_app, _crt_console_app, _crt_gui_app } _crt_app_type;
typedef enum _crt_argv_mode {
  _crt_argv_no_arguments,
  _crt_argv_unexpanded_arguments,
  _crt_argv_expanded_arguments
} _crt_argv_mode;

_crt_app_type __cdecl _query_app_type(void);
void __cdecl _set_app_type(_crt_app_type);
void __cdecl __setusermatherr(int(__cdecl *)(struct _exception *));
int __cdecl _seh_filter_dll(unsigned long, struct _EXCEPTION_POINTERS *);
int __cdecl _seh_filter_exe(unsigned long, struct _EXCEPTION_POINTERS *);

errno_t __cdecl _configure_narrow_argv(_crt_argv_mode);
errno_t __cdecl _configure_wide_argv(_crt_argv_mode);
int __cdecl _initialize_narrow_environment(void);
int __cdecl _initialize_wide_environment(void);
char **__cdecl _get_initial_narrow_environment(void);
char **__cdecl __p__acmdln(void);
wchar_t **__cdecl _get_initial_wide_environment(void);
wchar_t **__cdecl __p__wcmdln(void);
char *__cdecl _get_narrow_winmain_command_line(void);
wchar_t *__cdecl _get_wide_winmain_command_line(void);
#define _acmdln (*__p__acmdln())
#define _wcmdln (*__p__wcmdln())

void __cdecl _initterm(_PVFV *, _PVFV *);
int __cdecl _initterm_e(_PIFV *, _PIFV *);
int __cdecl _initialize_onexit_table(_onexit_table_t *);
int __cdecl _execute_onexit_table(_onexit_table_t *);
int __cdecl _register_onexit_function(_onexit_table_t *, _onexit_t);
int __cdecl _crt_atexit(_PVFV);
int __cdecl _crt_at_quick_exit(_PVFV);
_CRT_END_C_HEADER
