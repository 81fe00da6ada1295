// The module's TLS directory, and the construction and destruction of thread_local objects.
#include "runtime.h"

ULONG _tls_index;
IN_SECTION(".tls") char _tls_start = 0;
IN_SECTION(".tls$ZZZ") char _tls_end = 0;

// The loader calls the entries in XL, up to a null one, when a thread starts or ends.
IN_SECTION(".CRT$XLA") const PIMAGE_TLS_CALLBACK __xl_a = NULL;
IN_SECTION(".CRT$XLC") const PIMAGE_TLS_CALLBACK __xl_c = __dyn_tls_init;
IN_SECTION(".CRT$XLD") const PIMAGE_TLS_CALLBACK __xl_d = __dyn_tls_dtor;
IN_SECTION(".CRT$XLZ") const PIMAGE_TLS_CALLBACK __xl_z = NULL;

// Compilers put the initialisers of thread_local objects in XD.
IN_SECTION(".CRT$XDA") const Callback __xd_a[] = {NULL};
IN_SECTION(".CRT$XDZ") const Callback __xd_z[] = {NULL};

// The linker finds the directory by this name.
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&_tls_start,
    .EndAddressOfRawData = (ULONG_PTR)&_tls_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&__xl_a + 1),
};

_Thread_local bool __tls_guard;

// Compiled code calls this when it finds the guard clear, as in a thread older than the DLL.
void __dyn_tls_on_demand_init(void) {
  if (__tls_guard)
    return;
  __tls_guard = true;
  RUN_ALL(__xd_a, __xd_z);
}

void WINAPI __dyn_tls_init(void *module, DWORD reason, void *reserved) {
  (void)module, (void)reserved;
  if (reason == DLL_THREAD_ATTACH)
    __dyn_tls_on_demand_init();
}

typedef struct Destructor {
  struct Destructor *older;
  Callback run;
} Destructor;

static _Thread_local Destructor *newestDestructor;

// The process heap, because a program's own malloc may itself use thread_local objects.
int __tlregdtor(Callback run) {
  Destructor *destructor = HeapAlloc(GetProcessHeap(), 0, sizeof *destructor);
  if (!destructor)
    return -1;
  *destructor = (Destructor){newestDestructor, run};
  newestDestructor = destructor;
  return 0;
}

void WINAPI __dyn_tls_dtor(void *module, DWORD reason, void *reserved) {
  (void)module, (void)reserved;
  if (reason != DLL_THREAD_DETACH && reason != DLL_PROCESS_DETACH)
    return;
  // A destructor may register another, so each is unlinked before it runs.
  while (newestDestructor) {
    Destructor destructor = *newestDestructor;
    HeapFree(GetProcessHeap(), 0, newestDestructor);
    newestDestructor = destructor.older;
    destructor.run();
  }
}
