// The POSIX variables that describe the time zone. The UCRT exports only functions for them.
#include "runtime.h"

int *__daylight(void);
long *__timezone(void);
char **__tzname(void);
void _tzset(void);

int daylight;
long timezone;
char *tzname[2];

void tzset(void) {
  _tzset();
  daylight = *__daylight();
  timezone = *__timezone();
  tzname[0] = __tzname()[0];
  tzname[1] = __tzname()[1];
}

// As in POSIX, they are valid before the program's first call.
IN_SECTION(".CRT$XCB") static const Callback initializeTimeZone = tzset;
