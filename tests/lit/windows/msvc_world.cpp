// A program that sees _MSC_VER gets what MSVC's headers have, and none of what they lack.
// RUN: %check-microsoft -O0 -std=c++14 -Werror %s
// RUN: %check-microsoft -O0 -Werror -fpack-struct=1 -DPACKED %s
// RUN: %check-windows -O2 -std=c++23 -Werror -DUNICODE -D_UNICODE -D_HAS_EXCEPTIONS=0 %s
#include "check.h"

// Any header of the C library brings the annotations.
_Check_return_ _Success_(return != 0) int annotated(_In_reads_(1) const int *,
                                                    _Frees_ptr_opt_ void *, __in_opt int);

#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <process.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include <comdef.h>
#include <d2d1.h>
#include <d3d9.h>
#include <dsound.h>
#include <oledb.h>
#include <strsafe.h>
#include <windows.h>

#include <codecapi.h>

#include <fstream>
#include <string>

#if __has_include(<unistd.h>) || __has_include(<pthread.h>) || __has_include(<dirent.h>) || \
    __has_include(<strings.h>) || __has_include(<getopt.h>) || __has_include(<sys/time.h>) || \
    defined(M_PI) || defined(S_ISDIR) || defined(PATH_MAX) || defined(STDIN_FILENO) || defined(__MINGW64_VERSION_MAJOR)
#error MSVC has none of these
#endif

// Portable code supplies its own.
struct Own {};
typedef Own ssize_t, pid_t, mode_t, useconds_t, sigset_t, off64_t;
Own strcasecmp, usleep, popen, timezone, gmtime_r;

void checkCom() {
  CHECK(__uuidof(ID2D1Factory).Data1 == 0x06152247 && __uuidof(IDirect3D9).Data1 == 0x81bdcbca);
  CHECK(__uuidof(IDirectSound8).Data1 == 0xc50a7e93 && __uuidof(IRowset).Data1 == 0x0c733a7c);
  CHECK(CODECAPI_AVEncCommonFormatConstraint.Data1 == 0x57cbb9b8);
  const _bstr_t text = _bstr_t("wi") + L"de";
  CHECK(!strcmp(text, "wide") && long(_variant_t("42")) == 42 && vtMissing.vt == VT_ERROR);
  IStreamPtr stream;
  CHECK(SUCCEEDED(CreateStreamOnHGlobal(nullptr, TRUE, &stream)));
  CHECK(IUnknownPtr(stream) != nullptr && IDispatchPtr(stream) == nullptr);
  try {
    (void)long(_variant_t("no number"));
    CHECK(false);
  } catch (const _com_error &error) {
    CHECK(error.Error() == DISP_E_TYPEMISMATCH);
  }
}

int main(const int count, char **arguments) {
  UNREFERENCED_PARAMETER(count);
  CHECK(min(1, 2) + max(1, 2) == 3 && _SH_DENYNO == 0x40);
  TCHAR room[4];
  CHECK(StringCchPrintf(room, 4, TEXT("%s%d"), TEXT("ab"), 34) == STRSAFE_E_INSUFFICIENT_BUFFER &&
        room[2] == '3');
#ifndef PACKED // As with Microsoft's SDK, the structs of Win32 need the usual packing.
  checkCom();
#endif
  LONG volatile shared = 1;
  WriteRelease(&shared, InterlockedIncrementNoFence(&shared) + 1);
  CHECK(ReadAcquire(&shared) == 3 && sizeof(struct _stat64) == 56 &&
        sizeof(struct _finddata_t) == 296);

  const std::wstring name = std::wstring(_bstr_t(arguments[0])) + L"\u00e9.txt";
  std::ofstream(name) << 12;
  std::fstream file;
  file.open(name, std::ios::in);
  std::basic_string<BYTE> bytes(2, 200);
  bytes += bytes.c_str();
  CHECK(bytes.size() == 4 && bytes.find(200, 3) == 3 && bytes > std::basic_string<BYTE>(4, 100));
  int number = 0;
  CHECK(file >> number && number == 12);
}
