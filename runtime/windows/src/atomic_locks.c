// The locks of large atomic objects, which all modules of a process must share.
//
// No DLL of ours could hold them. So the first module that needs them makes them on the process's
// heap, and each module keeps their address in a section of a known name, where later ones look for
// it.
#include "runtime.h"

#include <string.h>
#include <winternl.h>

#define SECTION ".tlocks"
enum { LockCount = 256 };

IN_SECTION(SECTION) static SRWLOCK *volatile locks;

static SRWLOCK *locksOfModule(const char *base) {
  const IMAGE_NT_HEADERS *headers =
      (const void *)(base + ((const IMAGE_DOS_HEADER *)base)->e_lfanew);
  const IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(headers);
  for (int index = 0; index < headers->FileHeader.NumberOfSections; ++index)
    if (memcmp(sections[index].Name, SECTION, sizeof SECTION) == 0)
      return *(SRWLOCK *const *)(base + sections[index].VirtualAddress);
  return NULL;
}

/// The caller holds the loader's lock.
static SRWLOCK *findOrMakeLocks(void) {
  LIST_ENTRY *modules = &NtCurrentTeb()->ProcessEnvironmentBlock->Ldr->InMemoryOrderModuleList;
  SRWLOCK *found = NULL;
  for (LIST_ENTRY *link = modules->Flink; !found && link != modules; link = link->Flink)
    found =
        locksOfModule(CONTAINING_RECORD(link, LDR_DATA_TABLE_ENTRY, InMemoryOrderLinks)->DllBase);
  if (!found)
    found = HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, LockCount * sizeof *found);
  if (!found)
    __fastfail(FAST_FAIL_FATAL_APP_EXIT);
  return found;
}

static void WINAPI whenLoaded(void *module, DWORD reason, void *reserved) {
  (void)module, (void)reserved;
  if (reason == DLL_PROCESS_ATTACH)
    locks = findOrMakeLocks();
}

IN_SECTION(".CRT$XLB") static const PIMAGE_TLS_CALLBACK callback = whenLoaded;
#pragma comment(linker, "/include:" SYMBOL_PREFIX "_tls_used")

SRWLOCK *__tenon_lock_of(const void *object) {
  // Only the start-up of another module can get here so early.
  if (!locks)
    locks = findOrMakeLocks();
  return &locks[(UINT_PTR)object / 16 % LockCount];
}
