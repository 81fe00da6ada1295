// Narrow text for std::filesystem::path and std::format.
#include "support.h"

#include <locale.h>

struct Converter {
  UINT codePage;
  UINT longestCharacter;
  BOOL isCLocale;
  uint8_t leadByteBits[32];
};

namespace {

/// Such a code page has no default character, and Windows refuses to be asked about one.
bool coversUnicode(UINT codePage) {
  constexpr UINT gb18030 = 54936;
  const UINT actual = codePage == CP_ACP ? GetACP() : codePage == CP_OEMCP ? GetOEMCP() : codePage;
  return actual == CP_UTF8 || actual == gb18030;
}

} // namespace

extern "C" {

UINT __stdcall __std_fs_code_page() {
  if (___lc_codepage_func() == CP_UTF8)
    return CP_UTF8;
  return AreFileApisANSI() ? CP_ACP : CP_OEMCP;
}

Result<int> __stdcall __std_fs_convert_narrow_to_wide(UINT codePage, const char *text, int size,
                                                      wchar_t *output, int room) {
  return nonzeroOrError(
      MultiByteToWideChar(codePage, MB_ERR_INVALID_CHARS, text, size, output, room));
}

// A look-alike for a character would name another file, so none is ever put in its place.
Result<int> __stdcall __std_fs_convert_wide_to_narrow(UINT codePage, const wchar_t *text, int size,
                                                      char *output, int room) {
  const bool isUnicode = coversUnicode(codePage);
  BOOL replaced = false;
  const int length =
      WideCharToMultiByte(codePage, isUnicode ? WC_ERR_INVALID_CHARS : WC_NO_BEST_FIT_CHARS, text,
                          size, output, room, nullptr, isUnicode ? nullptr : &replaced);
  return replaced ? Result<int>{0, ERROR_NO_UNICODE_TRANSLATION} : nonzeroOrError(length);
}

Result<int> __stdcall __std_fs_convert_wide_to_narrow_replace_chars(UINT codePage,
                                                                    const wchar_t *text, int size,
                                                                    char *output, int room) {
  const DWORD flags = coversUnicode(codePage) ? 0 : WC_NO_BEST_FIT_CHARS;
  return nonzeroOrError(
      WideCharToMultiByte(codePage, flags, text, size, output, room, nullptr, nullptr));
}

DWORD __stdcall __std_get_cvt(UINT codePage, Converter *converter) {
  *converter = {};
  CPINFOEXW info;
  if (!GetCPInfoExW(codePage, 0, &info))
    return GetLastError();
  converter->codePage = info.CodePage;
  converter->longestCharacter = info.MaxCharSize;
  for (size_t range = 0; range < MAX_LEADBYTES && info.LeadByte[range] != 0; range += 2)
    for (unsigned byte = info.LeadByte[range]; byte <= info.LeadByte[range + 1]; ++byte)
      converter->leadByteBits[byte / 8] |= 1 << byte % 8;
  return ERROR_SUCCESS;
}
}
