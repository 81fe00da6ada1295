// Assertions and reports for builds that define _DEBUG. There is no debug heap, so the functions
// that would ask about it are what they are in a release build.
#pragma once

#include <corecrt.h>

#define _CRT_WARN 0
#define _CRT_ERROR 1
#define _CRT_ASSERT 2
#define _CRT_ERRCNT 3

#define _CRTDBG_REPORT_MODE (-1)
#define _CRTDBG_MODE_FILE 0x1
#define _CRTDBG_MODE_DEBUG 0x2
#define _CRTDBG_MODE_WNDW 0x4

#define _CRTDBG_INVALID_HFILE ((_HFILE)(intptr_t)-1)
#define _CRTDBG_HFILE_ERROR ((_HFILE)(intptr_t)-2)
#define _CRTDBG_FILE_STDOUT ((_HFILE)(intptr_t)-4)
#define _CRTDBG_FILE_STDERR ((_HFILE)(intptr_t)-5)
#define _CRTDBG_REPORT_FILE ((_HFILE)(intptr_t)-6)

#define _CRT_RPTHOOK_INSTALL 0
#define _CRT_RPTHOOK_REMOVE 1
#define _HOOK_ALLOC 1
#define _HOOK_REALLOC 2
#define _HOOK_FREE 3

#define _CRTDBG_REPORT_FLAG (-1)
#define _CRTDBG_ALLOC_MEM_DF 0x01
#define _CRTDBG_DELAY_FREE_MEM_DF 0x02
#define _CRTDBG_CHECK_ALWAYS_DF 0x04
#define _CRTDBG_RESERVED_DF 0x08
#define _CRTDBG_CHECK_CRT_DF 0x10
#define _CRTDBG_LEAK_CHECK_DF 0x20
#define _CRTDBG_CHECK_DEFAULT_DF 0
#define _CRTDBG_CHECK_EVERY_16_DF 0x00100000
#define _CRTDBG_CHECK_EVERY_128_DF 0x00800000
#define _CRTDBG_CHECK_EVERY_1024_DF 0x04000000

#define _FREE_BLOCK 0
#define _NORMAL_BLOCK 1
#define _CRT_BLOCK 2
#define _IGNORE_BLOCK 3
#define _CLIENT_BLOCK 4
#define _UNKNOWN_BLOCK (-1)
#define _MAX_BLOCKS 5
#define _BLOCK_TYPE(use) ((use) & 0xFFFF)
#define _BLOCK_SUBTYPE(use) ((use) >> 16 & 0xFFFF)

#ifndef _STATIC_ASSERT
#define _STATIC_ASSERT(condition) _Static_assert(condition, #condition)
#endif

_CRT_BEGIN_C_HEADER
typedef void *_HFILE;
typedef int(__cdecl *_CRT_REPORT_HOOK)(int, char *, int *);
typedef int(__cdecl *_CRT_REPORT_HOOKW)(int, wchar_t *, int *);
typedef int(__cdecl *_CRT_ALLOC_HOOK)(int, void *, size_t, int, long, const unsigned char *, int);
typedef void(__cdecl *_CRT_DUMP_CLIENT)(void *, size_t);

typedef struct _CrtMemState {
  struct _CrtMemBlockHeader *pBlockHeader;
  size_t lCounts[_MAX_BLOCKS], lSizes[_MAX_BLOCKS], lHighWaterCount, lTotalCount;
} _CrtMemState;

#ifdef _DEBUG
int __cdecl _CrtDbgReport(int, const char *, int, const char *, const char *, ...);
int __cdecl _CrtDbgReportW(int, const wchar_t *, int, const wchar_t *, const wchar_t *, ...);
int __cdecl _CrtSetReportMode(int, int);
_HFILE __cdecl _CrtSetReportFile(int, _HFILE);
_CRT_REPORT_HOOK __cdecl _CrtGetReportHook(void);
_CRT_REPORT_HOOK __cdecl _CrtSetReportHook(_CRT_REPORT_HOOK);
int __cdecl _CrtSetReportHook2(int, _CRT_REPORT_HOOK);
int __cdecl _CrtSetReportHookW2(int, _CRT_REPORT_HOOKW);
int __cdecl _CrtCheckMemory(void);
int __cdecl _CrtIsValidHeapPointer(const void *);

#define _CrtDbgBreak() __debugbreak()
#define _RPT_BASE(...) (void)(_CrtDbgReport(__VA_ARGS__) != 1 || (_CrtDbgBreak(), 0))
#define _RPT_BASE_W(...) (void)(_CrtDbgReportW(__VA_ARGS__) != 1 || (_CrtDbgBreak(), 0))
#ifndef _ASSERT_EXPR
#define _ASSERT_EXPR(condition, message)                                                           \
  ((condition) ? (void)0 : _RPT_BASE_W(_CRT_ASSERT, __FILEW__, __LINE__, NULL, L"%ls", message))
#endif
#else
#define _CrtSetReportMode(kind, mode) ((int)0)
#define _CrtSetReportFile(kind, file) ((_HFILE)0)
#define _CrtGetReportHook() ((_CRT_REPORT_HOOK)0)
#define _CrtSetReportHook(hook) ((_CRT_REPORT_HOOK)0)
#define _CrtSetReportHook2(change, hook) ((int)0)
#define _CrtSetReportHookW2(change, hook) ((int)0)
#define _CrtCheckMemory() ((int)1)
#define _CrtIsValidHeapPointer(block) ((int)1)

#define _CrtDbgBreak() ((void)0)
#define _RPT_BASE(...) ((void)0)
#define _RPT_BASE_W(...) ((void)0)
#ifndef _ASSERT_EXPR
#define _ASSERT_EXPR(condition, message) ((void)0)
#endif
#endif
_CRT_END_C_HEADER

#ifndef _ASSERT
#define _ASSERT(condition) _ASSERT_EXPR(condition, L"")
#endif
#ifndef _ASSERTE
#define _ASSERTE(condition) _ASSERT_EXPR(condition, _CRT_WIDE(#condition))
#endif

// With F a report names its place, and with W it is wide. A digit counts the format's arguments.
#define _RPTN(kind, ...) _RPT_BASE(kind, NULL, 0, NULL, __VA_ARGS__)
#define _RPTFN(kind, ...) _RPT_BASE(kind, __FILE__, __LINE__, NULL, __VA_ARGS__)
#define _RPTWN(kind, ...) _RPT_BASE_W(kind, NULL, 0, NULL, __VA_ARGS__)
#define _RPTFWN(kind, ...) _RPT_BASE_W(kind, __FILEW__, __LINE__, NULL, __VA_ARGS__)
#define _RPT0(kind, text) _RPTN(kind, "%s", text)
#define _RPTF0(kind, text) _RPTFN(kind, "%s", text)
#define _RPTW0(kind, text) _RPTWN(kind, L"%ls", text)
#define _RPTFW0(kind, text) _RPTFWN(kind, L"%ls", text)
#define _RPT1 _RPTN
#define _RPT2 _RPTN
#define _RPT3 _RPTN
#define _RPT4 _RPTN
#define _RPT5 _RPTN
#define _RPTF1 _RPTFN
#define _RPTF2 _RPTFN
#define _RPTF3 _RPTFN
#define _RPTF4 _RPTFN
#define _RPTF5 _RPTFN
#define _RPTW1 _RPTWN
#define _RPTW2 _RPTWN
#define _RPTW3 _RPTWN
#define _RPTW4 _RPTWN
#define _RPTW5 _RPTWN
#define _RPTFW1 _RPTFWN
#define _RPTFW2 _RPTFWN
#define _RPTFW3 _RPTFWN
#define _RPTFW4 _RPTFWN
#define _RPTFW5 _RPTFWN

// A program may assign these.
static __inline long *__crt_setting_of_no_heap(void) {
  static long _Setting;
  return &_Setting;
}
#define _crtBreakAlloc (*__crt_setting_of_no_heap())
#define _crtDbgFlag (*__crt_setting_of_no_heap())

#define _CrtSetDbgFlag(flags) ((int)0)
#define _CrtSetBreakAlloc(request) ((long)0)
#define _CrtSetDebugFillThreshold(size) ((size_t)0)
#define _CrtGetAllocHook() ((_CRT_ALLOC_HOOK)0)
#define _CrtSetAllocHook(hook) ((_CRT_ALLOC_HOOK)0)
#define _CrtGetDumpClient() ((_CRT_DUMP_CLIENT)0)
#define _CrtSetDumpClient(hook) ((_CRT_DUMP_CLIENT)0)
#define _CrtDoForAllClientObjects(visit, context) ((void)0)
#define _CrtIsValidPointer(pointer, size, access) ((int)((pointer) != NULL))
#define _CrtIsMemoryBlock(block, size, request, file, line) ((int)1)
#define _CrtReportBlockType(block) ((int)-1)
#define _CrtMemCheckpoint(state) ((void)0)
#define _CrtMemDifference(difference, before, after) ((int)0)
#define _CrtMemDumpAllObjectsSince(state) ((void)0)
#define _CrtMemDumpStatistics(state) ((void)0)
#define _CrtDumpMemoryLeaks() ((int)0)

#define _malloc_dbg(size, use, file, line) malloc(size)
#define _calloc_dbg(count, size, use, file, line) calloc(count, size)
#define _realloc_dbg(block, size, use, file, line) realloc(block, size)
#define _recalloc_dbg(block, count, size, use, file, line) _recalloc(block, count, size)
#define _expand_dbg(block, size, use, file, line) _expand(block, size)
#define _free_dbg(block, use) free(block)
#define _msize_dbg(block, use) _msize(block)
#define _aligned_malloc_dbg(size, alignment, file, line) _aligned_malloc(size, alignment)
#define _aligned_realloc_dbg(block, size, alignment, file, line)                                   \
  _aligned_realloc(block, size, alignment)
#define _aligned_recalloc_dbg(block, count, size, alignment, file, line)                           \
  _aligned_recalloc(block, count, size, alignment)
#define _aligned_offset_malloc_dbg(size, alignment, offset, file, line)                            \
  _aligned_offset_malloc(size, alignment, offset)
#define _aligned_offset_realloc_dbg(block, size, alignment, offset, file, line)                    \
  _aligned_offset_realloc(block, size, alignment, offset)
#define _aligned_offset_recalloc_dbg(block, count, size, alignment, offset, file, line)            \
  _aligned_offset_recalloc(block, count, size, alignment, offset)
#define _aligned_free_dbg(block) _aligned_free(block)
#define _aligned_msize_dbg(block, alignment, offset) _aligned_msize(block, alignment, offset)
#define _strdup_dbg(text, use, file, line) _strdup(text)
#define _wcsdup_dbg(text, use, file, line) _wcsdup(text)
#define _tempnam_dbg(directory, prefix, use, file, line) _tempnam(directory, prefix)
#define _wtempnam_dbg(directory, prefix, use, file, line) _wtempnam(directory, prefix)
#define _fullpath_dbg(full, path, size, use, file, line) _fullpath(full, path, size)
#define _wfullpath_dbg(full, path, size, use, file, line) _wfullpath(full, path, size)
#define _getcwd_dbg(path, size, use, file, line) _getcwd(path, size)
#define _wgetcwd_dbg(path, size, use, file, line) _wgetcwd(path, size)
#define _getdcwd_dbg(drive, path, size, use, file, line) _getdcwd(drive, path, size)
#define _wgetdcwd_dbg(drive, path, size, use, file, line) _wgetdcwd(drive, path, size)
#define _dupenv_s_dbg(value, size, name, use, file, line) _dupenv_s(value, size, name)
#define _wdupenv_s_dbg(value, size, name, use, file, line) _wdupenv_s(value, size, name)

// For `new (_NORMAL_BLOCK, __FILE__, __LINE__) T`.
#ifdef __cplusplus
#include <vcruntime_new.h>

extern "C++" {
inline void *__cdecl operator new(size_t _Size, int, const char *, int) {
  return operator new(_Size);
}
inline void *__cdecl operator new[](size_t _Size, int, const char *, int) {
  return operator new[](_Size);
}
inline void __cdecl operator delete(void *_Block, int, const char *, int) _CRT_NOEXCEPT {
  operator delete(_Block);
}
inline void __cdecl operator delete[](void *_Block, int, const char *, int) _CRT_NOEXCEPT {
  operator delete[](_Block);
}
}
#endif
