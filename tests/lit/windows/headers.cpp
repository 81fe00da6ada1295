// The C and Win32 headers compile together, as C and as C++, in old and new dialects.
// RUN: %cc-win -fsyntax-only -Werror -xc -std=c89 %s
// RUN: %cc-win -fsyntax-only -Werror -xc -std=c23 -D_GNU_SOURCE -DUNICODE %s
// RUN: %cxx-win -fsyntax-only -Werror -std=c++98 %s
// RUN: %check-windows -O0 -Werror -std=c++23 -DWIN32_TOO -lole32 -luuid %s
#include "check.h"

#include <assert.h>
#include <conio.h>
#include <ctype.h>
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <io.h>
#include <limits.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <new.h>
#include <process.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <tchar.h>
#include <threads.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

#if defined(WIN32_TOO) || defined(UNICODE)
#include <winsock2.h>

#include <windows.h>

#include <bcrypt.h>
#include <commctrl.h>
#include <dbghelp.h>
#include <intrin.h>
#include <psapi.h>
#include <shlobj.h>
#include <strsafe.h>
#include <tlhelp32.h>
#include <winternl.h>
#include <ws2tcpip.h>
#endif

#if defined(__GNUC__) || defined(__MINGW32__) || !defined(_MSC_VER)
#error other libraries must see a compiler like MSVC
#endif

#ifdef WIN32_TOO
int main() {
  CHECK(__uuidof(IUnknown) == IID_IUnknown && __uuidof(IShellLinkW) == IID_IShellLinkW);
  IStream *stream = nullptr;
  IUnknown *unknown = nullptr;
  CHECK(SUCCEEDED(CreateStreamOnHGlobal(nullptr, TRUE, &stream)));
  CHECK(SUCCEEDED(stream->QueryInterface(IID_PPV_ARGS(&unknown))) && unknown->Release() == 1);
}
#endif
