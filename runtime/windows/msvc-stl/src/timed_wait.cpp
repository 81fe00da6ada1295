// The timed wait of std::condition_variable. It goes through the DLL, since Microsoft's and Wine's
// keep different things in a mutex.
#include "support.h"

#include <time.h>

constexpr int waitTimedOut = 2;

extern "C" {

/// Tenths of a microsecond since 1970.
int64_t _Xtime_get_ticks();
int _Cnd_timedwait(void *condition, void *mutex, const _timespec64 *deadline);

int __stdcall _Cnd_timedwait_for_unchecked(void *condition, void *mutex, unsigned milliseconds) {
  constexpr int64_t ticksPerSecond = 10'000'000;
  const int64_t end = _Xtime_get_ticks() + milliseconds * (ticksPerSecond / 1000);
  const _timespec64 deadline{end / ticksPerSecond, static_cast<long>(end % ticksPerSecond * 100)};
  // Windows may end a wait a little before the deadline, and that must not pass for a notification.
  SetLastError(ERROR_SUCCESS);
  const int result = _Cnd_timedwait(condition, mutex, &deadline);
  return GetLastError() == ERROR_TIMEOUT ? waitTimedOut : result;
}
}
