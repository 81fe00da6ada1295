// What objects that MSVC compiled with /RTC call. A failed check is reported and ends the process.
#include "runtime.h"

#include <rtcapi.h>
#include <stdio.h>
#include <string.h>

// The compiler fills a frame with this, and leaves four such bytes on each side of a variable.
enum { Filler = 0xCC };

static _Noreturn void fail(_RTC_ErrorNumber check, const char *format, const char *name) {
  fprintf(stderr, "Run-Time Check Failure #%d - ", check);
  fprintf(stderr, format, name);
  fputc('\n', stderr);
  abort();
}

static bool isFilled(const void *place, size_t size) {
  for (const unsigned char *byte = place; size != 0; --size)
    if (*byte++ != Filler)
      return false;
  return true;
}

// Every such object names these two. The checks here need no state.
void _RTC_InitBase(void) {}
void _RTC_Shutdown(void) {}

void _RTC_UninitUse(const char *name) {
  fail(_RTC_UNINIT_LOCAL_USE, "The variable '%s' is being used without being initialized.", name);
}

void __fastcall _RTC_CheckStackVars(void *frame, _RTC_framedesc *layout) {
  for (int index = 0; index < layout->varCount; ++index) {
    const _RTC_vardesc *variable = &layout->variables[index];
    const char *start = (char *)frame + variable->addr;
    if (!isFilled(start - sizeof(int), sizeof(int)) ||
        !isFilled(start + variable->size, sizeof(int)))
      fail(_RTC_CORRUPT_STACK, "Stack around the variable '%s' was corrupted.", variable->name);
  }
}

/// The size covers the node, the caller's bytes after it, and a last guard.
void __fastcall _RTC_AllocaHelper(_RTC_ALLOCA_NODE *block, size_t size, _RTC_ALLOCA_NODE **blocks) {
  if (!block || size == 0 || !blocks)
    return;
  memset(block, Filler, size);
  block->next = *blocks;
  block->allocaSize = size;
  *blocks = block;
}

void __fastcall _RTC_CheckStackVars2(void *frame, _RTC_framedesc *layout, _RTC_ALLOCA_NODE *block) {
  if (layout)
    _RTC_CheckStackVars(frame, layout);
  for (; block; block = block->next)
    if (!isFilled(block, sizeof block->guard1) || !isFilled(block->guard2, sizeof block->guard2) ||
        !isFilled((char *)block + block->allocaSize - sizeof(int), sizeof(int)))
      fail(_RTC_CORRUPTED_ALLOCA, "Stack around memory from %s was corrupted.", "_alloca");
}

// The bits that a conversion drops must be all zeros or all ones.
#define DEFINE_NARROWING(name, To, From)                                                           \
  To __fastcall _RTC_Check_##name(From value) {                                                    \
    const From dropped = value >> 8 * sizeof(To);                                                  \
    if (dropped != 0 && dropped != -1)                                                             \
      fail(_RTC_CVRT_LOSS_INFO, "A cast to %s has caused a loss of data.", #To);                   \
    return (To)value;                                                                              \
  }
DEFINE_NARROWING(2_to_1, char, short)
DEFINE_NARROWING(4_to_1, char, int)
DEFINE_NARROWING(8_to_1, char, long long)
DEFINE_NARROWING(4_to_2, short, int)
DEFINE_NARROWING(8_to_2, short, long long)
DEFINE_NARROWING(8_to_4, int, long long)
