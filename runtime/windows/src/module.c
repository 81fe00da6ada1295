// Runs a module's initialisers and terminators. Every program and DLL links this file.
#include "runtime.h"

#pragma comment(lib, "ucrt.lib")
#pragma comment(lib, "oldnames.lib")
#pragma comment(lib, "kernel32.lib")
#pragma comment(lib, "clang_rt.builtins.lib")
#pragma comment(linker, "/merge:.CRT=.rdata")
#pragma comment(linker, "/include:" SYMBOL_PREFIX "_load_config_used")

// Compilers put their entries between these markers: C initialisers in XI, constructors in XC,
// pre-terminators in XP and terminators in XT.
IN_SECTION(".CRT$XIA") const Initializer __xi_a[] = {NULL};
IN_SECTION(".CRT$XIZ") const Initializer __xi_z[] = {NULL};
IN_SECTION(".CRT$XCA") const Callback __xc_a[] = {NULL};
IN_SECTION(".CRT$XCZ") const Callback __xc_z[] = {NULL};
IN_SECTION(".CRT$XPA") const Callback __xp_a[] = {NULL};
IN_SECTION(".CRT$XPZ") const Callback __xp_z[] = {NULL};
IN_SECTION(".CRT$XTA") const Callback __xt_a[] = {NULL};
IN_SECTION(".CRT$XTZ") const Callback __xt_z[] = {NULL};

_onexit_table_t *__tenon_exit_table;

static int registerExitFunction(Callback callback) {
  return __tenon_exit_table
             ? _register_onexit_function(__tenon_exit_table, (_onexit_t)(void *)callback)
             : _crt_atexit(callback);
}

__attribute__((weak)) int atexit(Callback callback) {
  return registerExitFunction(callback);
}

__attribute__((weak)) _onexit_t _onexit(_onexit_t callback) {
  return registerExitFunction((Callback)(void *)callback) == 0 ? callback : NULL;
}

__attribute__((weak)) _onexit_t onexit(_onexit_t callback) {
  return _onexit(callback);
}

// A DLL may be gone by the time of quick_exit, so its functions are accepted and never run.
__attribute__((weak)) int at_quick_exit(Callback callback) {
  return __tenon_exit_table ? 0 : _crt_at_quick_exit(callback);
}

static void runTerminators(void) {
  RUN_ALL(__xp_a, __xp_z);
  RUN_ALL(__xt_a, __xt_z);
}

bool __tenon_initialize_module(void) {
  __tenon_set_stdio_options();
  // Registered first, so that it runs after every static destructor.
  if (registerExitFunction(runTerminators) != 0 ||
      _initterm_e((Initializer *)__xi_a, (Initializer *)__xi_z) != 0)
    return false;
  RUN_ALL(__xc_a, __xc_z);
  // The thread that loads a module gets no attach event.
  __dyn_tls_init(NULL, DLL_THREAD_ATTACH, NULL);
  return true;
}
