// The runtime's dealings with Windows.
#include "state.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <dbghelp.h>

#pragma comment(lib, "dbghelp")

/// Windows does not overcommit, so the region is allocated a chunk at a time as it is touched.
enum { ChunkSize = 1 << 20 };

static bool allocateChunk(uintptr_t address) {
  void *chunk = (void *)(address - address % ChunkSize);
  return VirtualAlloc(chunk, ChunkSize, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE) != NULL;
}

static LONG CALLBACK allocateOnFault(EXCEPTION_POINTERS *exception) {
  const EXCEPTION_RECORD *record = exception->ExceptionRecord;
  const uintptr_t address = record->ExceptionInformation[1];
  if (record->ExceptionCode != EXCEPTION_ACCESS_VIOLATION || address - REGION_START >= REGION_SIZE)
    return EXCEPTION_CONTINUE_SEARCH;
  const DWORD programError = GetLastError();
  MEMORY_BASIC_INFORMATION page;
  // Another thread may have got there first.
  if (!allocateChunk(address) &&
      !(VirtualQuery((void *)address, &page, sizeof page) && page.Protect == PAGE_READWRITE))
    fatal("out of memory for the shadow");
  SetLastError(programError);
  return EXCEPTION_CONTINUE_EXECUTION;
}

bool mapRegion(void) {
  // A DLL that holds the handlers must stay loaded.
  HMODULE self = NULL;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     (const char *)allocateOnFault, &self);
  if (!allocateChunk(REGION_START))
    return false;
  AddVectoredExceptionHandler(1, allocateOnFault);
  return true;
}

static void finishWithReport(void) {
  fflush(stdout);
  if (!report() || STATE->hasFailed)
    return;
  fflush(NULL);
  _exit(STATE->options.exitCode);
}

/// Each image has its own list of handlers. The program's runs first, and then the rest do nothing.
void reportAtExit(bool isFirstCopy) {
  if (isFirstCopy)
    signal(SIGABRT, reportOnAbort);
  atexit(finishWithReport);
}

/// A handler cannot learn the status, so instrumented code tells it.
ENTRY_POINT void __tenon_numeric_exiting(int status) {
  STATE->hasFailed = status != 0;
}

int captureStack(void **frames, int most) {
  return RtlCaptureStackBackTrace(0, most, frames, NULL);
}

/// Returns whether the frame is main's.
static bool describeFrame(DWORD64 address, char *text, size_t size) {
  HANDLE process = GetCurrentProcess();
  SYMBOL_INFO_PACKAGE symbol = {.si = {.SizeOfStruct = sizeof(SYMBOL_INFO), .MaxNameLen = 100}};
  IMAGEHLP_LINE64 line = {.SizeOfStruct = sizeof line};
  DWORD offset = 0;
  const bool isNamed = SymFromAddr(process, address, NULL, &symbol.si);
  const char *name = isNamed ? symbol.si.Name : "?";
  if (SymGetLineFromAddr64(process, address, &offset, &line))
    snprintf(text, size, "%s at %.300s:%lu\n", name, line.FileName, line.LineNumber);
  else
    snprintf(text, size, "%s at %#llx\n", name, address);
  return strcmp(name, "main") == 0;
}

char *describeStack(void *const *frames, int count) {
  enum { LineSize = 512 };
  static bool hasSymbols;
  if (!hasSymbols) {
    SymSetOptions(SYMOPT_LOAD_LINES | SYMOPT_DEFERRED_LOADS | SYMOPT_UNDNAME);
    hasSymbols = SymInitialize(GetCurrentProcess(), NULL, TRUE);
  }
  char *text = allocate((size_t)count * LineSize);
  for (int index = 0; index < count; ++index)
    if (describeFrame((DWORD64)frames[index] - 1, text + strlen(text), LineSize))
      break;
  return text;
}

int processNumber(void) {
  return (int)GetCurrentProcessId();
}

/// Under Wine, the host's links and pipes pass for plain files, or for none.
bool isReplaceable(const char *) {
  return false;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
  HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                            OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE)
    return false;
  const bool isKnown = GetFileInformationByHandle(file, facts);
  CloseHandle(file);
  return isKnown;
}

bool isSameFile(const char *first, const char *second) {
  BY_HANDLE_FILE_INFORMATION one;
  BY_HANDLE_FILE_INFORMATION other;
  return identify(first, &one) && identify(second, &other) &&
         one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
         one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow;
}

/// No path leads to them on Windows.
bool isStandardStream(const char *) {
  return false;
}
