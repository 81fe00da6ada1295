// Binds an import on its first call, for the linker's /delayload.
#include "runtime.h"

#include <delayimp.h>
#include <string.h>

extern IMAGE_DOS_HEADER __ImageBase;

__attribute__((weak)) const PfnDliHook __pfnDliNotifyHook2 = NULL;
__attribute__((weak)) const PfnDliHook __pfnDliFailureHook2 = NULL;

static void *inImage(RVA offset) {
  return (char *)&__ImageBase + offset;
}

static FARPROC ask(PfnDliHook hook, unsigned event, DelayLoadInfo *call) {
  return hook ? hook(event, call) : NULL;
}

/// A handler may put a function in pfnCur and go on.
static FARPROC raiseFailure(DWORD error, DelayLoadInfo *call) {
  const ULONG_PTR argument = (ULONG_PTR)call;
  RaiseException(VcppException(ERROR_SEVERITY_ERROR, error), 0, 1, &argument);
  return call->pfnCur;
}

/// The thunks that a DLL's slots held before it was loaded, which unloading puts back.
typedef struct Loaded {
  struct Loaded *next;
  PCImgDelayDescr dll;
  size_t size;
  FARPROC thunks[];
} Loaded;

static Loaded *loadedDlls;
static SRWLOCK lock = SRWLOCK_INIT;

static size_t countImports(PCImgDelayDescr dll) {
  const ULONG_PTR *names = inImage(dll->rvaINT);
  size_t count = 0;
  while (names[count])
    ++count;
  return count;
}

/// Takes over the reference to `module`.
static void noteLoaded(PCImgDelayDescr dll, HMODULE module) {
  HMODULE *slot = inImage(dll->rvaHmod);
  const size_t size = countImports(dll) * sizeof(FARPROC);
  AcquireSRWLockExclusive(&lock);
  const bool isFirst = *slot == NULL;
  Loaded *loaded = isFirst ? HeapAlloc(GetProcessHeap(), 0, sizeof *loaded + size) : NULL;
  if (loaded) {
    *loaded = (Loaded){loadedDlls, dll, size};
    memcpy(loaded->thunks, inImage(dll->rvaIAT), size);
    loadedDlls = loaded;
  }
  if (isFirst)
    __atomic_store_n(slot, module, __ATOMIC_RELEASE);
  ReleaseSRWLockExclusive(&lock);
  if (!isFirst)
    FreeLibrary(module); // Another thread holds a reference.
}

static bool findModule(DelayLoadInfo *call) {
  if (call->hmodCur)
    return true;
  HMODULE module = (HMODULE)ask(__pfnDliNotifyHook2, dliNotePreLoadLibrary, call);
  if (!module)
    module = LoadLibraryA(call->szDll);
  if (!module) {
    call->dwLastError = GetLastError();
    module = (HMODULE)ask(__pfnDliFailureHook2, dliFailLoadLib, call);
  }
  if (module)
    noteLoaded(call->pidd, module);
  return (call->hmodCur = module) != NULL;
}

static FARPROC findProcedure(DelayLoadInfo *call) {
  const char *name =
      call->dlp.fImportByName ? call->dlp.szProcName : (const char *)(ULONG_PTR)call->dlp.dwOrdinal;
  FARPROC procedure = ask(__pfnDliNotifyHook2, dliNotePreGetProcAddress, call);
  if (!procedure)
    procedure = GetProcAddress(call->hmodCur, name);
  if (procedure)
    return procedure;
  call->dwLastError = GetLastError();
  procedure = ask(__pfnDliFailureHook2, dliFailGetProc, call);
  return procedure ? procedure : raiseFailure(ERROR_PROC_NOT_FOUND, call);
}

static DelayLoadProc nameOf(PCImgDelayDescr dll, const FARPROC *slot) {
  const ULONG_PTR *names = inImage(dll->rvaINT);
  const ULONG_PTR entry = names[slot - (FARPROC *)inImage(dll->rvaIAT)];
  if (IMAGE_SNAP_BY_ORDINAL(entry))
    return (DelayLoadProc){.dwOrdinal = IMAGE_ORDINAL(entry)};
  const IMAGE_IMPORT_BY_NAME *named = inImage((RVA)entry);
  return (DelayLoadProc){.fImportByName = TRUE, .szProcName = (const char *)named->Name};
}

// A program may have its own.
__attribute__((weak)) FARPROC WINAPI __delayLoadHelper2(PCImgDelayDescr dll, FARPROC *slot) {
  DelayLoadInfo call = {.cb = sizeof call,
                        .pidd = dll,
                        .ppfn = slot,
                        .szDll = inImage(dll->rvaDLLName),
                        .dlp = nameOf(dll, slot),
                        .hmodCur =
                            __atomic_load_n((HMODULE *)inImage(dll->rvaHmod), __ATOMIC_ACQUIRE)};
  // What this hook gives serves one call, and is not bound.
  FARPROC procedure = ask(__pfnDliNotifyHook2, dliStartProcessing, &call);
  if (!procedure) {
    if (!findModule(&call))
      return raiseFailure(ERROR_MOD_NOT_FOUND, &call);
    procedure = *slot = findProcedure(&call);
  }
  call.pfnCur = procedure;
  call.dwLastError = 0;
  ask(__pfnDliNotifyHook2, dliNoteEndProcessing, &call);
  return procedure;
}

// Microsoft documents that letter case counts here.
static bool isNamed(PCImgDelayDescr dll, const char *name) {
  return strcmp(inImage(dll->rvaDLLName), name) == 0;
}

BOOL WINAPI __FUnloadDelayLoadedDLL2(LPCSTR name) {
  AcquireSRWLockExclusive(&lock);
  Loaded **link = &loadedDlls;
  while (*link && !isNamed((*link)->dll, name))
    link = &(*link)->next;
  Loaded *loaded = *link;
  HMODULE module = NULL;
  if (loaded) {
    *link = loaded->next;
    memcpy(inImage(loaded->dll->rvaIAT), loaded->thunks, loaded->size);
    module = __atomic_exchange_n((HMODULE *)inImage(loaded->dll->rvaHmod), NULL, __ATOMIC_ACQ_REL);
    HeapFree(GetProcessHeap(), 0, loaded);
  }
  ReleaseSRWLockExclusive(&lock);
  return module && FreeLibrary(module);
}

HRESULT WINAPI __HrLoadAllImportsForDll(LPCSTR name) {
  const IMAGE_NT_HEADERS *headers = inImage(__ImageBase.e_lfanew);
  const RVA table =
      headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT].VirtualAddress;
  for (PCImgDelayDescr dll = inImage(table); table && dll->rvaDLLName; ++dll) {
    if (!isNamed(dll, name))
      continue;
    FARPROC *slots = inImage(dll->rvaIAT);
    for (size_t index = 0, count = countImports(dll); index < count; ++index)
      __delayLoadHelper2(dll, &slots[index]);
    return S_OK;
  }
  return HRESULT_FROM_WIN32(ERROR_MOD_NOT_FOUND);
}
