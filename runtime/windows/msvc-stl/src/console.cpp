// std::print to a console, which takes UTF-16 whatever its code page is.
#include "support.h"

#include <io.h>
#include <stdio.h>

namespace {

constexpr size_t pieceSize = 4096;

/// How much of this UTF-8 can be converted at once, without splitting a character.
size_t firstPiece(const char *text, size_t size) {
  if (size <= pieceSize)
    return size;
  constexpr size_t longestTail = 3;
  for (size_t end = pieceSize; end >= pieceSize - longestTail; --end)
    if ((text[end] & 0xC0) != 0x80)
      return end;
  return pieceSize;
}

DWORD writeAll(HANDLE console, const wchar_t *text, DWORD size) {
  for (DWORD written = 0; size != 0; text += written, size -= written)
    if (!WriteConsoleW(console, text, size, &written, nullptr))
      return GetLastError();
  return ERROR_SUCCESS;
}

} // namespace

extern "C" {

Result<HANDLE> __stdcall __std_get_unicode_console_handle_from_file_stream(FILE *stream) {
  constexpr int noStream = -2;
  const int descriptor = stream ? _fileno(stream) : -1;
  if (descriptor == noStream)
    return {INVALID_HANDLE_VALUE, ERROR_NOT_SUPPORTED};
  const HANDLE handle = reinterpret_cast<HANDLE>(descriptor < 0 ? -1 : _get_osfhandle(descriptor));
  if (handle == INVALID_HANDLE_VALUE)
    return {INVALID_HANDLE_VALUE, ERROR_INVALID_PARAMETER};
  DWORD mode;
  if (!GetConsoleMode(handle, &mode))
    return {INVALID_HANDLE_VALUE, ERROR_FILE_NOT_FOUND};
  return {handle, ERROR_SUCCESS};
}

/// What is not UTF-8 becomes U+FFFD.
DWORD __stdcall __std_print_to_unicode_console(HANDLE console, const char *text, size_t size) {
  while (size != 0) {
    wchar_t wide[pieceSize];
    const size_t piece = firstPiece(text, size);
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, piece, wide, pieceSize);
    if (const DWORD error = length == 0 ? GetLastError() : writeAll(console, wide, length))
      return error;
    text += piece;
    size -= piece;
  }
  return ERROR_SUCCESS;
}

DWORD __stdcall __std_print_newline_only_to_unicode_console(HANDLE console) {
  return writeAll(console, L"\n", 1);
}
}
