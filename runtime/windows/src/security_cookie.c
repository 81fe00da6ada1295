// The value that stack protection puts in frames.
#include "runtime.h"

// The Windows loader replaces this value with a random one, through the load configuration.
#ifdef _WIN64
#define DEFAULT_COOKIE 0x00002B992DDFA232ULL
#else
#define DEFAULT_COOKIE 0xBB40E64EU
#endif

UINT_PTR __security_cookie = DEFAULT_COOKIE;

void __security_init_cookie(void) {
  if (__security_cookie != DEFAULT_COOKIE)
    return;
  LARGE_INTEGER counter;
  QueryPerformanceCounter(&counter);
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  const UINT64 sources[] = {counter.QuadPart, now.dwLowDateTime, GetCurrentProcessId(),
                            GetCurrentThreadId(), (UINT_PTR)&counter};
  UINT64 cookie = DEFAULT_COOKIE;
  for (size_t index = 0; index < ARRAYSIZE(sources); ++index)
    cookie = (cookie ^ sources[index]) * 0x9E3779B97F4A7C15ULL;
  // With 64 bits the top two bytes are zero, so a string copy cannot write the cookie and go on.
  __security_cookie = (UINT_PTR)(cookie >> 16);
}
