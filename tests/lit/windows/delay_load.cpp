// Delayed imports: the hooks, the exceptions, and loading and unloading by name.
// RUN: %check-microsoft -Werror -lversion -lshlwapi -Wl,/delayload:version.dll,/delayload:shlwapi.dll %s
#include "check.h"

#include <delayimp.h>
#include <shlwapi.h>
#include <string.h>

static char events[16];
static enum { Watch, Replace, Break } behaviour;

static DWORD WINAPI replacement(LPCWSTR, LPDWORD) {
  return 77;
}

static FARPROC WINAPI notify(unsigned event, PDelayLoadInfo call) {
  if (strlen(events) + 1 < sizeof events)
    events[strlen(events)] = char('0' + event);
  if (behaviour == Break && event == dliNotePreLoadLibrary)
    return FARPROC(GetModuleHandleW(nullptr));
  if (behaviour == Replace && event == dliNotePreGetProcAddress &&
      !strcmp(call->dlp.szProcName, "GetFileVersionInfoSizeW"))
    return FARPROC(replacement);
  return nullptr;
}

extern "C" const PfnDliHook __pfnDliNotifyHook2 = notify;
extern "C" const PfnDliHook __pfnDliFailureHook2 = notify;

static bool saw(const char *expected) {
  const bool isSame = !strcmp(events, expected);
  memset(events, 0, sizeof events);
  return isSame;
}

// The optimiser takes an import's slot for a constant.
__declspec(noinline) static DWORD sizeOfVersion() {
  return GetFileVersionInfoSizeW(L"none", nullptr);
}

static int supplyFunction(EXCEPTION_POINTERS *raised) {
  const EXCEPTION_RECORD &record = *raised->ExceptionRecord;
  CHECK(record.ExceptionCode == VcppException(ERROR_SEVERITY_ERROR, ERROR_PROC_NOT_FOUND));
  PDelayLoadInfo(record.ExceptionInformation[0])->pfnCur = FARPROC(replacement);
  return EXCEPTION_CONTINUE_EXECUTION;
}

int main() {
  CHECK(!GetModuleHandleA("version.dll") && sizeOfVersion() == 0 && saw("0125"));
  CHECK(sizeOfVersion() == 0 && saw("") && __FUnloadDelayLoadedDLL2("VERSION.dll"));
  CHECK(!GetModuleHandleA("version.dll") && !__FUnloadDelayLoadedDLL2("VERSION.dll"));
  behaviour = Replace;
  CHECK(sizeOfVersion() == 77 && saw("0125") && __FUnloadDelayLoadedDLL2("VERSION.dll"));
  behaviour = Break;
  __try {
    CHECK(sizeOfVersion() == 77 && saw("01245"));
  } __except (supplyFunction(GetExceptionInformation())) {
  }
  behaviour = Watch;
  CHECK(__HrLoadAllImportsForDll("SHLWAPI.dll") == S_OK && saw("0125"));
  CHECK(PathIsRootA("C:\\") && saw("") && FAILED(__HrLoadAllImportsForDll("none.dll")));
}
