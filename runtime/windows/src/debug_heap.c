// What objects that were built for Microsoft's debug runtime ask of it, answered by the usual one.
#define _DEBUG
#include "runtime.h"

#include <crtdbg.h>
#include <malloc.h>

#pragma clang diagnostic ignored "-Wunused-parameter"

int _CrtCheckMemory(void) {
  return _heapchk() == _HEAPOK;
}

int _CrtIsValidHeapPointer(const void *block) {
  return block && HeapValidate((HANDLE)_get_heap_handle(), 0, block);
}

void *(_malloc_dbg)(size_t size, int use, const char *file, int line) {
  return malloc(size);
}

void *(_calloc_dbg)(size_t count, size_t size, int use, const char *file, int line) {
  return calloc(count, size);
}

void *(_realloc_dbg)(void *block, size_t size, int use, const char *file, int line) {
  return realloc(block, size);
}

void(_free_dbg)(void *block, int use) {
  free(block);
}

void _invalid_parameter(const wchar_t *expression, const wchar_t *function, const wchar_t *file,
                        unsigned line, uintptr_t reserved) {
  _invalid_parameter_noinfo();
}
