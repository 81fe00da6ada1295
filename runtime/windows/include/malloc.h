// The heap's state, and allocation on the stack.
#pragma once
#define _INC_MALLOC

#include <corecrt_malloc.h>

#ifdef _WIN64
#define _HEAP_MAXREQ 0xFFFFFFFFFFFFFFE0
#define _ALLOCA_S_MARKER_SIZE 16
#else
#define _HEAP_MAXREQ 0xFFFFFFE0
#define _ALLOCA_S_MARKER_SIZE 8
#endif

#define _HEAPEMPTY (-1)
#define _HEAPOK (-2)
#define _HEAPBADBEGIN (-3)
#define _HEAPBADNODE (-4)
#define _HEAPEND (-5)
#define _HEAPBADPTR (-6)
#define _FREEENTRY 0
#define _USEDENTRY 1

#define _ALLOCA_S_THRESHOLD 1024
#define _ALLOCA_S_STACK_MARKER 0xCCCC
#define _ALLOCA_S_HEAP_MARKER 0xDDDD

_CRT_BEGIN_C_HEADER
typedef struct _heapinfo {
  int *_pentry;
  size_t _size;
  int _useflag;
} _HEAPINFO;

intptr_t __cdecl _get_heap_handle(void);
int __cdecl _heapchk(void);
int __cdecl _heapmin(void);
int __cdecl _resetstkoflw(void);
int __cdecl _heapwalk(_HEAPINFO *);
void *__cdecl _alloca(size_t);

// A block from _malloca follows a marker that says where it lives.
static __inline void *__crt_after_marker(void *_Start, unsigned _Marker) {
  if (!_Start)
    return _Start;
  *(unsigned *)_Start = _Marker;
  return (char *)_Start + _ALLOCA_S_MARKER_SIZE;
}

static __inline void *__crt_marked_heap_block(size_t _Size) {
  return _Size > _HEAP_MAXREQ
             ? NULL
             : __crt_after_marker(malloc(_Size + _ALLOCA_S_MARKER_SIZE), _ALLOCA_S_HEAP_MARKER);
}

#define _malloca(size)                                                                             \
  ((size_t)(size) <= _ALLOCA_S_THRESHOLD - _ALLOCA_S_MARKER_SIZE                                   \
       ? __crt_after_marker(_alloca((size) + _ALLOCA_S_MARKER_SIZE), _ALLOCA_S_STACK_MARKER)       \
       : __crt_marked_heap_block(size))

static __inline void __cdecl _freea(void *_Block) {
  char *_Start = _Block ? (char *)_Block - _ALLOCA_S_MARKER_SIZE : NULL;
  if (_Start && *(unsigned *)_Start == _ALLOCA_S_HEAP_MARKER)
    free(_Start);
}
_CRT_END_C_HEADER

// The compiler's <mm_malloc.h> leaves these to a C library that has them as macros.
#define _mm_malloc(size, alignment) _aligned_malloc(size, alignment)
#define _mm_free(block) _aligned_free(block)

#if _CRT_INTERNAL_NONSTDC_NAMES
#define alloca _alloca
#endif
