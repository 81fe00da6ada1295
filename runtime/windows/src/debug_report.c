// The reports of <crtdbg.h>, which Microsoft has in a debug runtime that may not be passed on.
// Each module has its own hooks and modes.
#define _DEBUG
#include "runtime.h"

#include <assert.h>
#include <crtdbg.h>
#include <stdio.h>

enum { MessageSize = 4096 };

static int modes[_CRT_ERRCNT] = {_CRTDBG_MODE_DEBUG, _CRTDBG_MODE_WNDW, _CRTDBG_MODE_WNDW};
static _HFILE files[_CRT_ERRCNT] = {_CRTDBG_INVALID_HFILE, _CRTDBG_INVALID_HFILE,
                                    _CRTDBG_INVALID_HFILE};
static _CRT_REPORT_HOOK onlyHook;

// A report walks these without a lock, so a hook that is removed stays in the list, with no uses.
typedef struct Hook {
  struct Hook *older;
  _CRT_REPORT_HOOK narrow;
  _CRT_REPORT_HOOKW wide;
  int uses;
} Hook;

static Hook *volatile newestHook;

static bool isKind(int kind) {
  return kind >= 0 && kind < _CRT_ERRCNT;
}

static int refuse(int code) {
  errno = code;
  return -1;
}

int _CrtSetReportMode(int kind, int mode) {
  if (!isKind(kind))
    return refuse(EINVAL);
  const int previous = modes[kind];
  if (mode != _CRTDBG_REPORT_MODE)
    modes[kind] = mode;
  return previous;
}

_HFILE _CrtSetReportFile(int kind, _HFILE file) {
  if (!isKind(kind)) {
    refuse(EINVAL);
    return _CRTDBG_HFILE_ERROR;
  }
  const _HFILE previous = files[kind];
  if (file != _CRTDBG_REPORT_FILE)
    files[kind] = file == _CRTDBG_FILE_STDOUT   ? GetStdHandle(STD_OUTPUT_HANDLE)
                  : file == _CRTDBG_FILE_STDERR ? GetStdHandle(STD_ERROR_HANDLE)
                                                : file;
  return previous;
}

_CRT_REPORT_HOOK _CrtGetReportHook(void) {
  return onlyHook;
}

_CRT_REPORT_HOOK _CrtSetReportHook(_CRT_REPORT_HOOK hook) {
  return __atomic_exchange_n(&onlyHook, hook, __ATOMIC_ACQ_REL);
}

static int countUse(int change, Hook wanted) {
  Hook *hook = newestHook;
  while (hook && !(hook->uses && hook->narrow == wanted.narrow && hook->wide == wanted.wide))
    hook = hook->older;
  if (change == _CRT_RPTHOOK_REMOVE && hook)
    return --hook->uses;
  if (change != _CRT_RPTHOOK_INSTALL || !(wanted.narrow || wanted.wide))
    return refuse(EINVAL);
  Hook *newest = malloc(sizeof *newest);
  if (!newest)
    return refuse(ENOMEM);
  // A hook that is installed again becomes the first to be called.
  *newest = (Hook){newestHook, wanted.narrow, wanted.wide, hook ? hook->uses + 1 : 1};
  if (hook)
    hook->uses = 0;
  newestHook = newest;
  return newest->uses;
}

static int changeHook(int change, Hook wanted) {
  static SRWLOCK lock = SRWLOCK_INIT;
  AcquireSRWLockExclusive(&lock);
  const int uses = countUse(change, wanted);
  ReleaseSRWLockExclusive(&lock);
  return uses;
}

int _CrtSetReportHook2(int change, _CRT_REPORT_HOOK hook) {
  return changeHook(change, (Hook){.narrow = hook});
}

int _CrtSetReportHookW2(int change, _CRT_REPORT_HOOKW hook) {
  return changeHook(change, (Hook){.wide = hook});
}

/// The result is 1 if the caller is to break into the debugger.
static int report(int kind, const wchar_t *file, int line, const wchar_t *text) {
  if (!isKind(kind))
    return refuse(EINVAL);
  wchar_t wide[MessageSize] = L"";
  int length =
      file ? _snwprintf_s(wide, MessageSize, MessageSize / 2, L"%ls(%d) : ", file, line) : 0;
  length = max(length, 0);
  _snwprintf_s(wide + length, MessageSize - length, _TRUNCATE,
               kind != _CRT_ASSERT ? L"%ls"
               : *text             ? L"Assertion failed: %ls\n"
                                   : L"Assertion failed!\n",
               text);
  char narrow[3 * MessageSize];
  const int size = WideCharToMultiByte(CP_ACP, 0, wide, -1, narrow, sizeof narrow, NULL, NULL);

  int result = 0;
  for (const Hook *hook = newestHook; hook; hook = hook->older)
    if (hook->uses &&
        (hook->wide ? hook->wide(kind, wide, &result) : hook->narrow(kind, narrow, &result)))
      return result;
  if (onlyHook && onlyHook(kind, narrow, &result))
    return result;

  DWORD written;
  if (modes[kind] & _CRTDBG_MODE_FILE && files[kind] != _CRTDBG_INVALID_HFILE)
    WriteFile(files[kind], narrow, size - 1, &written, NULL);
  if (modes[kind] & _CRTDBG_MODE_DEBUG)
    OutputDebugStringW(wide);
  // It opens a window if the program has no console, and ends the program unless told otherwise.
  if (modes[kind] & _CRTDBG_MODE_WNDW)
    _wassert(text, file ? file : L"", line);
  return 0;
}

int _CrtDbgReportW(int kind, const wchar_t *file, int line, const wchar_t *module,
                   const wchar_t *format, ...) {
  (void)module;
  wchar_t text[MessageSize] = L"";
  va_list rest;
  va_start(rest, format);
  if (format)
    _vsnwprintf_s(text, MessageSize, _TRUNCATE, format, rest);
  va_end(rest);
  return report(kind, file, line, text);
}

int _CrtDbgReport(int kind, const char *file, int line, const char *module, const char *format,
                  ...) {
  (void)module;
  char text[MessageSize] = "";
  va_list rest;
  va_start(rest, format);
  if (format)
    _vsnprintf_s(text, MessageSize, _TRUNCATE, format, rest);
  va_end(rest);
  wchar_t wideText[MessageSize] = L"", wideFile[MessageSize] = L"";
  MultiByteToWideChar(CP_ACP, 0, text, -1, wideText, MessageSize);
  if (file)
    MultiByteToWideChar(CP_ACP, 0, file, -1, wideFile, MessageSize - 1);
  return report(kind, file ? wideFile : NULL, line, wideText);
}
