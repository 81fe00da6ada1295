// Starts the runtime, and numbers the sites of each module.
#include "state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void relax(void) {
#ifdef __aarch64__
  __asm__ volatile("yield");
#else
  __builtin_ia32_pause();
#endif
}

void lockState(void) {
  while (atomic_flag_test_and_set_explicit(&STATE->lock, memory_order_acquire))
    relax();
}

void unlockState(void) {
  atomic_flag_clear_explicit(&STATE->lock, memory_order_release);
}

void fatal(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("tenon numeric: error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  fflush(NULL);
  _Exit(EXIT_FAILURE);
}

void *allocate(size_t size) {
  void *memory = calloc(size + 1, 1);
  if (!memory)
    fatal("out of memory");
  return memory;
}

static void attach(void) {
  static bool isAttached;
  if (isAttached)
    return;
  isAttached = true;
  const bool isFirstCopy = mapRegion();
  if (isFirstCopy) {
    STATE->options = readOptions();
    STATE->sites[0] = (Site){.file = "unknown", .function = "", .operation = "operation"};
    STATE->siteCount = 1;
    STATE->process = processNumber();
  }
  reportAtExit(isFirstCopy);
}

/// The text is copied, because a shared library may be unloaded before the report.
ENTRY_POINT void __tenon_numeric_start(const struct TenonSite *sites, uint32_t count,
                                       uint32_t textSize, uint32_t *firstSite) {
  attach();
  const char *text = memcpy(allocate(textSize), sites + count, textSize);
  lockState();
  if (count > MostSites - STATE->siteCount)
    fatal("the program has more than %d floating-point operations", MostSites - 1);
  *firstSite = STATE->siteCount;
  for (const struct TenonSite *site = sites; site < sites + count; ++site)
    STATE->sites[STATE->siteCount++] = (Site){.file = text + site->file,
                                              .function = text + site->function,
                                              .operation = text + site->operation,
                                              .line = site->line,
                                              .column = site->column};
  unlockState();
}
