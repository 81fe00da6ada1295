// Binds an import on its first call, for the linker's /delayload.
#include "runtime.h"

extern char __ImageBase[];

enum { ModuleNotFound = 0xC06D007E, ProcedureNotFound = 0xC06D007F };

static HMODULE loadOnce(const IMAGE_DELAYLOAD_DESCRIPTOR *descriptor) {
  HMODULE *slot = (HMODULE *)(__ImageBase + descriptor->ModuleHandleRVA);
  HMODULE loaded = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
  if (loaded)
    return loaded;
  HMODULE module = LoadLibraryA(__ImageBase + descriptor->DllNameRVA);
  if (!module)
    RaiseException(ModuleNotFound, EXCEPTION_NONCONTINUABLE, 0, NULL);
  if (!__atomic_compare_exchange_n(slot, &loaded, module, false, __ATOMIC_ACQ_REL,
                                   __ATOMIC_ACQUIRE))
    FreeLibrary(module); // Another thread holds the reference.
  return module;
}

FARPROC WINAPI __delayLoadHelper2(const IMAGE_DELAYLOAD_DESCRIPTOR *descriptor, FARPROC *slot) {
  const FARPROC *slots = (FARPROC *)(__ImageBase + descriptor->ImportAddressTableRVA);
  const ULONG_PTR *names = (ULONG_PTR *)(__ImageBase + descriptor->ImportNameTableRVA);
  ULONG_PTR entry = names[slot - slots];
  const char *name = IMAGE_SNAP_BY_ORDINAL(entry)
                         ? (const char *)IMAGE_ORDINAL(entry)
                         : (const char *)((IMAGE_IMPORT_BY_NAME *)(__ImageBase + entry))->Name;
  FARPROC procedure = GetProcAddress(loadOnce(descriptor), name);
  if (!procedure)
    RaiseException(ProcedureNotFound, EXCEPTION_NONCONTINUABLE, 0, NULL);
  return *slot = procedure;
}
