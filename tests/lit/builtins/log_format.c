// `__builtin_os_log_format` packs its arguments as Clang's does.
// RUN: %same %s -w
#include "check.h"

#define SHOW(...)                                                                                  \
  do {                                                                                             \
    unsigned char buffer[__builtin_os_log_format_buffer_size(__VA_ARGS__) + 1];                    \
    buffer[sizeof buffer - 1] = 0xEE;                                                              \
    CHECK(__builtin_os_log_format(buffer, __VA_ARGS__) == buffer);                                 \
    for (unsigned index = 0; index < sizeof buffer; ++index)                                       \
      printf("%02x", buffer[index]);                                                               \
    puts("");                                                                                      \
  } while (0)

int main(void) {
  const char *text = (const char *)0x1234;
  int count = 3;
  short narrow = -2;
  SHOW("nothing");
  SHOW("%d %{private}lld %f %hd %{sensitive}c", count++, -5LL, 1.5f, narrow, 'a');
  SHOW("%{public}s %.*s %*d %.16P %.3s", text, count, text, count, 7, text, text);
  SHOW("%m %{mask.hash}s %p", text, text);
}
