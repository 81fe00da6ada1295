// Directories and drives.
#pragma once

#include <corecrt_wdirect.h>

_CRT_BEGIN_C_HEADER
char *__cdecl _getcwd(char *, int);
char *__cdecl _getdcwd(int, char *, int);
int __cdecl _chdir(const char *);
int __cdecl _mkdir(const char *);
int __cdecl _rmdir(const char *);

#define _getdcwd_nolock _getdcwd
#define _wgetdcwd_nolock _wgetdcwd

struct _diskfree_t {
  unsigned total_clusters, avail_clusters, sectors_per_cluster, bytes_per_sector;
};
unsigned __cdecl _getdiskfree(unsigned, struct _diskfree_t *);
int __cdecl _chdrive(int);
int __cdecl _getdrive(void);
unsigned long __cdecl _getdrives(void);

#if _CRT_INTERNAL_NONSTDC_NAMES
#define diskfree_t _diskfree_t
int __cdecl chdir(const char *);
char *__cdecl getcwd(char *, int);
int __cdecl mkdir(const char *);
int __cdecl rmdir(const char *);
#endif
_CRT_END_C_HEADER
