// The functions of msvcprt.lib for messages, code pages, consoles, sort keys and stack traces.
// RUN: %check-microsoft -O0 -std=c++23 -lmsvcprt %s
// RUN: %python -c 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))' \
// RUN:   %run %t.windows-O0.tenon.exe -- console
#include "check.h"

#include <io.h>
#include <string>
#include <windows.h>

struct Size {
  int value;
  DWORD error;
};
struct Console {
  HANDLE handle;
  DWORD error;
};
struct Converter {
  UINT codePage, longest;
  BOOL isC;
  BYTE leadBytes[32];
};
struct Collation {
  UINT codePage;
  const wchar_t *locale;
};
using Writer = size_t(__stdcall *)(char *, size_t, void *);
using Resizer = size_t(__stdcall *)(size_t, void *, void *, Writer);

extern "C" {
size_t __stdcall __std_system_error_allocate_message(DWORD, char **);
void __stdcall __std_system_error_deallocate_message(char *);
Size __stdcall __std_fs_convert_narrow_to_wide(UINT, const char *, int, wchar_t *, int);
Size __stdcall __std_fs_convert_wide_to_narrow(UINT, const wchar_t *, int, char *, int);
Size __stdcall __std_fs_convert_wide_to_narrow_replace_chars(UINT, const wchar_t *, int, char *,
                                                             int);
DWORD __stdcall __std_get_cvt(UINT, Converter *);
Console __stdcall __std_get_unicode_console_handle_from_file_stream(FILE *);
DWORD __stdcall __std_print_to_unicode_console(HANDLE, const char *, size_t);
size_t __stdcall __std_regex_transform_primary_char(char *, char *, const char *, const char *,
                                                    const Collation *);
USHORT __stdcall __std_stacktrace_capture(DWORD, DWORD, void **, DWORD *);
void __stdcall __std_stacktrace_to_string(const void *const *, size_t, void *, Resizer);
}

std::string keyOf(const char *letter, Collation collation) {
  char key[99];
  return {key, __std_regex_transform_primary_char(key, key + 99, letter, letter + 1, &collation)};
}

size_t __stdcall resize(size_t size, void *string, void *context, Writer write) {
  static_cast<std::string *>(string)->resize_and_overwrite(
      size, [=](char *data, size_t) { return write(data, size, context); });
  return size;
}

std::string traceHere() {
  void *addresses[2];
  std::string text;
  __std_stacktrace_to_string(addresses, __std_stacktrace_capture(0, 2, addresses, nullptr), &text,
                             resize);
  return text;
}

// The text is long enough to be converted in pieces, one of which would end inside a character.
void checkConsole() {
  FILE *stream = fopen("CONOUT$", "w+");
  const Console console = __std_get_unicode_console_handle_from_file_stream(stream);
  CHECK(!console.error);
  const std::string text = std::string(4095, '\r') + "\xE2\x82\xAC!";
  wchar_t shown[3] = L"";
  DWORD count;
  CHECK(!__std_print_to_unicode_console(console.handle, text.data(), text.size()));
  CHECK(ReadConsoleOutputCharacterW(console.handle, shown, 2, {}, &count) &&
        !wcscmp(shown, L"\u20ac!"));
}

int main(int argc, char **argv) {
  char *message;
  const size_t length = __std_system_error_allocate_message(ERROR_ACCESS_DENIED, &message);
  CHECK(std::string(message, length).ends_with("denied."));
  __std_system_error_deallocate_message(message);
  CHECK(__std_system_error_allocate_message(0x1234567, &message) == 0 && !message);

  char narrow[9];
  wchar_t wide[9];
  CHECK(__std_fs_convert_narrow_to_wide(CP_UTF8, "\xE2\x82\xAC", 3, wide, 9).value == 1 &&
        *wide == 0x20AC);
  CHECK(__std_fs_convert_narrow_to_wide(CP_UTF8, "\xE2", 1, wide, 9).error ==
        ERROR_NO_UNICODE_TRANSLATION);
  CHECK(__std_fs_convert_wide_to_narrow(CP_UTF8, L"\u20ac", 1, narrow, 9).value == 3);
  CHECK(__std_fs_convert_wide_to_narrow(1252, L"\u0100", 1, narrow, 9).error ==
        ERROR_NO_UNICODE_TRANSLATION);
  CHECK(__std_fs_convert_wide_to_narrow_replace_chars(1252, L"\u0100", 1, narrow, 9).value == 1 &&
        *narrow == '?');
  Converter japanese;
  CHECK(!__std_get_cvt(932, &japanese) && japanese.longest == 2 &&
        japanese.leadBytes[0x80 / 8] == 0xFE);

  const Collation german = {1252, L"de-DE"};
  CHECK(keyOf("\xC4", german) == keyOf("a", german) && keyOf("a", german) < keyOf("B", german));
  CHECK(keyOf("A", {}) == "a");

  const std::string trace = traceHere();
  CHECK(trace.starts_with("0> ") && trace.contains("\n1> "));
#ifdef _WIN64
  CHECK(trace.contains("text.cpp(") && trace.find("!traceHere+0x") < trace.find("!main+0x"));
#endif

  FILE *file = fopen((argv[0] + std::string(".txt")).c_str(), "w");
  CHECK(__std_get_unicode_console_handle_from_file_stream(file).error == ERROR_FILE_NOT_FOUND);
  CHECK(__std_get_unicode_console_handle_from_file_stream(nullptr).error ==
        ERROR_INVALID_PARAMETER);
  if (argc > 1)
    checkConsole();
}
