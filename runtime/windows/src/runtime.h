// What the parts of the start-up runtime share, and the UCRT entry points that no header declares.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <stdbool.h>
#include <stdlib.h>
#include <windows.h>

// The linker sorts the sections of a group by the text after the dollar sign.
#define IN_SECTION(name) __attribute__((section(name), used))

// What the linker's name for a C function or variable starts with.
#ifdef _M_IX86
#define SYMBOL_PREFIX "_"
#else
#define SYMBOL_PREFIX ""
#endif

typedef void (*Callback)(void);
typedef int (*Initializer)(void);

typedef enum { ConsoleProgram = 1, WindowedProgram = 2 } ProgramKind;
typedef enum { NarrowText, WideText } TextKind;

void _initterm(const Callback *first, const Callback *last);
int _initterm_e(const Initializer *first, const Initializer *last);

void __security_init_cookie(void);
void WINAPI __dyn_tls_init(void *module, DWORD reason, void *reserved);
void WINAPI __dyn_tls_dtor(void *module, DWORD reason, void *reserved);

/// Where a DLL keeps its exit functions. Null in a program, which uses the UCRT's table.
extern _onexit_table_t *__tenon_exit_table;

/// Runs the initialisers of this program or DLL. False if one of them failed.
bool __tenon_initialize_module(void);

/// Does everything that comes before a program's main function.
void __tenon_start_program(ProgramKind kind, TextKind text);

/// How the parent process wants the first window shown.
int __tenon_show_command(void);
