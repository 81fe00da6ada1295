// What the parts of the start-up runtime share.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <stdbool.h>
#include <stdlib.h>
#include <windows.h>

// The linker sorts the sections of a group by the text after the dollar sign.
#define IN_SECTION(name) __attribute__((section(name), used))

// What the linker's name for a C function or variable starts with.
#define SYMBOL_PREFIX _CRT_STRINGIZE(__USER_LABEL_PREFIX__)

typedef void (*Callback)(void);
typedef int (*Initializer)(void);

typedef enum { NarrowText, WideText } TextKind;

// Calls the entries between two markers.
#define RUN_ALL(first, last) _initterm((Callback *)(first), (Callback *)(last))

// Runs an Initializer before those of the program.
#define AT_START_UP(function) IN_SECTION(".CRT$XIB") static const Initializer atStartUp = function

void WINAPI __dyn_tls_init(void *module, DWORD reason, void *reserved);
void WINAPI __dyn_tls_dtor(void *module, DWORD reason, void *reserved);

/// Where a DLL keeps its exit functions. Null in a program, which uses the UCRT's table.
extern _onexit_table_t *__tenon_exit_table;

/// Runs the initialisers of this program or DLL. False if one of them failed.
bool __tenon_initialize_module(void);

/// Does everything that comes before a program's main function.
void __tenon_start_program(_crt_app_type kind, TextKind text);

/// Whether wildcards in the arguments are expanded.
extern const _crt_argv_mode __tenon_argument_mode;

void __tenon_set_stdio_options(void);

/// The lock for an atomic object that no instruction can handle.
SRWLOCK *__tenon_lock_of(const void *object);

/// How the parent process wants the first window shown.
int __tenon_show_command(void);
