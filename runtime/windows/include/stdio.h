// Streams and formatted text.
#pragma once
#define _INC_STDIO

#include <corecrt_wstdio.h>

#define EOF (-1)
#define BUFSIZ 512
#define FILENAME_MAX 260
#define FOPEN_MAX 20
#define _SYS_OPEN 20
#define _NSTREAM_ 512
#define _NFILE _NSTREAM_
#define _IOB_ENTRIES 3
#define L_tmpnam 260
#define L_tmpnam_s L_tmpnam
#define TMP_MAX _CRT_INT_MAX
#define TMP_MAX_S TMP_MAX
#define _TMP_MAX_S TMP_MAX

#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

#define _IOFBF 0x00
#define _IONBF 0x04
#define _IOLBF 0x40

_CRT_BEGIN_C_HEADER
typedef long long fpos_t;

// Opening and closing
FILE *__cdecl fopen(const char *, const char *);
errno_t __cdecl fopen_s(FILE **, const char *, const char *);
FILE *__cdecl freopen(const char *, const char *, FILE *);
errno_t __cdecl freopen_s(FILE **, const char *, const char *, FILE *);
FILE *__cdecl _fsopen(const char *, const char *, int);
FILE *__cdecl _fdopen(int, const char *);
FILE *__cdecl _popen(const char *, const char *);
FILE *__cdecl tmpfile(void);
errno_t __cdecl tmpfile_s(FILE **);
int __cdecl fclose(FILE *);
int __cdecl _fclose_nolock(FILE *);
int __cdecl _pclose(FILE *);
int __cdecl _fcloseall(void);
int __cdecl _rmtmp(void);

// Files by name
int __cdecl remove(const char *);
int __cdecl _unlink(const char *);
int __cdecl rename(const char *, const char *);
char *__cdecl tmpnam(char *);
errno_t __cdecl tmpnam_s(char *, size_t);
__CRT_ARRAY_FORM(errno_t, tmpnam_s, (char (&_Out)[_Size]), (_Out, _Size))
char *__cdecl _tempnam(const char *, const char *);

// State and buffers
void __cdecl clearerr(FILE *);
errno_t __cdecl clearerr_s(FILE *);
int __cdecl feof(FILE *);
int __cdecl ferror(FILE *);
int __cdecl _fileno(FILE *);
int __cdecl fflush(FILE *);
int __cdecl _fflush_nolock(FILE *);
int __cdecl _flushall(void);
int __cdecl _getmaxstdio(void);
int __cdecl _setmaxstdio(int);
void __cdecl setbuf(FILE *, char *);
int __cdecl setvbuf(FILE *, char *, int, size_t);
void __cdecl _lock_file(FILE *);
void __cdecl _unlock_file(FILE *);
errno_t __cdecl _get_stream_buffer_pointers(FILE *, char ***, char ***, int **);
int *__cdecl __p__commode(void);
#define _commode (*__p__commode())

// Positions
int __cdecl fgetpos(FILE *, fpos_t *);
int __cdecl fsetpos(FILE *, const fpos_t *);
int __cdecl fseek(FILE *, long, int);
int __cdecl _fseek_nolock(FILE *, long, int);
int __cdecl _fseeki64(FILE *, long long, int);
int __cdecl _fseeki64_nolock(FILE *, long long, int);
long __cdecl ftell(FILE *);
long __cdecl _ftell_nolock(FILE *);
long long __cdecl _ftelli64(FILE *);
long long __cdecl _ftelli64_nolock(FILE *);
void __cdecl rewind(FILE *);

// Reading
int __cdecl fgetc(FILE *);
int __cdecl getc(FILE *);
int __cdecl _fgetc_nolock(FILE *);
int __cdecl _getc_nolock(FILE *);
int __cdecl getchar(void);
int __cdecl _fgetchar(void);
#define _getchar_nolock() _getc_nolock(stdin)
int __cdecl ungetc(int, FILE *);
int __cdecl _ungetc_nolock(int, FILE *);
char *__cdecl fgets(char *, int, FILE *);
char *__cdecl gets_s(char *, size_t);
__CRT_ARRAY_FORM(char *, gets_s, (char (&_Out)[_Size]), (_Out, _Size))
int __cdecl _getw(FILE *);
size_t __cdecl fread(void *, size_t, size_t, FILE *);
size_t __cdecl _fread_nolock(void *, size_t, size_t, FILE *);
size_t __cdecl fread_s(void *, size_t, size_t, size_t, FILE *);
size_t __cdecl _fread_nolock_s(void *, size_t, size_t, size_t, FILE *);

// Writing
int __cdecl fputc(int, FILE *);
int __cdecl putc(int, FILE *);
int __cdecl _fputc_nolock(int, FILE *);
int __cdecl _putc_nolock(int, FILE *);
int __cdecl putchar(int);
int __cdecl _fputchar(int);
#define _putchar_nolock(character) _putc_nolock(character, stdout)
int __cdecl fputs(const char *, FILE *);
int __cdecl puts(const char *);
void __cdecl perror(const char *);
int __cdecl _putw(int, FILE *);
size_t __cdecl fwrite(const void *, size_t, size_t, FILE *);
size_t __cdecl _fwrite_nolock(const void *, size_t, size_t, FILE *);

// Printing to streams
int __cdecl vprintf(const char *, va_list);
int __cdecl printf(const char *, ...);
int __cdecl _vprintf_l(const char *, _locale_t, va_list);
int __cdecl _printf_l(const char *, _locale_t, ...);
int __cdecl vprintf_s(const char *, va_list);
int __cdecl printf_s(const char *, ...);
int __cdecl _vprintf_s_l(const char *, _locale_t, va_list);
int __cdecl _printf_s_l(const char *, _locale_t, ...);
int __cdecl _vprintf_p(const char *, va_list);
int __cdecl _printf_p(const char *, ...);
int __cdecl _vprintf_p_l(const char *, _locale_t, va_list);
int __cdecl _printf_p_l(const char *, _locale_t, ...);
int __cdecl vfprintf(FILE *, const char *, va_list);
int __cdecl fprintf(FILE *, const char *, ...);
int __cdecl _vfprintf_l(FILE *, const char *, _locale_t, va_list);
int __cdecl _fprintf_l(FILE *, const char *, _locale_t, ...);
int __cdecl vfprintf_s(FILE *, const char *, va_list);
int __cdecl fprintf_s(FILE *, const char *, ...);
int __cdecl _vfprintf_s_l(FILE *, const char *, _locale_t, va_list);
int __cdecl _fprintf_s_l(FILE *, const char *, _locale_t, ...);
int __cdecl _vfprintf_p(FILE *, const char *, va_list);
int __cdecl _fprintf_p(FILE *, const char *, ...);
int __cdecl _vfprintf_p_l(FILE *, const char *, _locale_t, va_list);
int __cdecl _fprintf_p_l(FILE *, const char *, _locale_t, ...);
int __cdecl _get_printf_count_output(void);
int __cdecl _set_printf_count_output(int);

// Printing to buffers
int __cdecl vsprintf(char *, const char *, va_list);
int __cdecl sprintf(char *, const char *, ...);
int __cdecl _vsprintf_l(char *, const char *, _locale_t, va_list);
int __cdecl _sprintf_l(char *, const char *, _locale_t, ...);
int __cdecl vsnprintf(char *, size_t, const char *, va_list);
int __cdecl snprintf(char *, size_t, const char *, ...);
int __cdecl _vsnprintf(char *, size_t, const char *, va_list);
int __cdecl _snprintf(char *, size_t, const char *, ...);
int __cdecl _vsnprintf_l(char *, size_t, const char *, _locale_t, va_list);
int __cdecl _snprintf_l(char *, size_t, const char *, _locale_t, ...);
int __cdecl _vsnprintf_c(char *, size_t, const char *, va_list);
int __cdecl _snprintf_c(char *, size_t, const char *, ...);
int __cdecl _vsnprintf_c_l(char *, size_t, const char *, _locale_t, va_list);
int __cdecl _snprintf_c_l(char *, size_t, const char *, _locale_t, ...);
int __cdecl _vsprintf_p(char *, size_t, const char *, va_list);
int __cdecl _sprintf_p(char *, size_t, const char *, ...);
int __cdecl _vsprintf_p_l(char *, size_t, const char *, _locale_t, va_list);
int __cdecl _sprintf_p_l(char *, size_t, const char *, _locale_t, ...);
int __cdecl vsprintf_s(char *, size_t, const char *, va_list);
__CRT_ARRAY_FORM(int, vsprintf_s, (char (&_Out)[_Size], const char *_Arg1, va_list _Arg2),
                 (_Out, _Size, _Arg1, _Arg2))
int __cdecl sprintf_s(char *, size_t, const char *, ...);
__CRT_ARRAY_PRINT(sprintf_s, (char (&_Out)[_Size], const char *_Arg1, ...), _Arg1,
                  vsprintf_s(_Out, _Size, _Arg1, _Rest))
int __cdecl _vsprintf_s_l(char *, size_t, const char *, _locale_t, va_list);
int __cdecl _sprintf_s_l(char *, size_t, const char *, _locale_t, ...);
int __cdecl _vsnprintf_s(char *, size_t, size_t, const char *, va_list);
__CRT_ARRAY_FORM(int, _vsnprintf_s,
                 (char (&_Out)[_Size], size_t _Arg1, const char *_Arg2, va_list _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
int __cdecl _snprintf_s(char *, size_t, size_t, const char *, ...);
__CRT_ARRAY_PRINT(_snprintf_s, (char (&_Out)[_Size], size_t _Arg1, const char *_Arg2, ...), _Arg2,
                  _vsnprintf_s(_Out, _Size, _Arg1, _Arg2, _Rest))
int __cdecl _vsnprintf_s_l(char *, size_t, size_t, const char *, _locale_t, va_list);
int __cdecl _snprintf_s_l(char *, size_t, size_t, const char *, _locale_t, ...);
int __cdecl vsnprintf_s(char *, size_t, size_t, const char *, va_list);
__CRT_ARRAY_FORM(int, vsnprintf_s,
                 (char (&_Out)[_Size], size_t _Arg1, const char *_Arg2, va_list _Arg3),
                 (_Out, _Size, _Arg1, _Arg2, _Arg3))
int __cdecl _vscprintf(const char *, va_list);
int __cdecl _scprintf(const char *, ...);
int __cdecl _vscprintf_l(const char *, _locale_t, va_list);
int __cdecl _scprintf_l(const char *, _locale_t, ...);
int __cdecl _vscprintf_p(const char *, va_list);
int __cdecl _scprintf_p(const char *, ...);
int __cdecl _vscprintf_p_l(const char *, _locale_t, va_list);
int __cdecl _scprintf_p_l(const char *, _locale_t, ...);

// Scanning
int __cdecl vscanf(const char *, va_list);
int __cdecl scanf(const char *, ...);
int __cdecl _vscanf_l(const char *, _locale_t, va_list);
int __cdecl _scanf_l(const char *, _locale_t, ...);
int __cdecl vscanf_s(const char *, va_list);
int __cdecl scanf_s(const char *, ...);
int __cdecl _vscanf_s_l(const char *, _locale_t, va_list);
int __cdecl _scanf_s_l(const char *, _locale_t, ...);
int __cdecl vfscanf(FILE *, const char *, va_list);
int __cdecl fscanf(FILE *, const char *, ...);
int __cdecl _vfscanf_l(FILE *, const char *, _locale_t, va_list);
int __cdecl _fscanf_l(FILE *, const char *, _locale_t, ...);
int __cdecl vfscanf_s(FILE *, const char *, va_list);
int __cdecl fscanf_s(FILE *, const char *, ...);
int __cdecl _vfscanf_s_l(FILE *, const char *, _locale_t, va_list);
int __cdecl _fscanf_s_l(FILE *, const char *, _locale_t, ...);
int __cdecl vsscanf(const char *, const char *, va_list);
int __cdecl sscanf(const char *, const char *, ...);
int __cdecl _vsscanf_l(const char *, const char *, _locale_t, va_list);
int __cdecl _sscanf_l(const char *, const char *, _locale_t, ...);
int __cdecl vsscanf_s(const char *, const char *, va_list);
int __cdecl sscanf_s(const char *, const char *, ...);
int __cdecl _vsscanf_s_l(const char *, const char *, _locale_t, va_list);
int __cdecl _sscanf_s_l(const char *, const char *, _locale_t, ...);
int __cdecl _vsnscanf(const char *, size_t, const char *, va_list);
int __cdecl _snscanf(const char *, size_t, const char *, ...);
int __cdecl _vsnscanf_l(const char *, size_t, const char *, _locale_t, va_list);
int __cdecl _snscanf_l(const char *, size_t, const char *, _locale_t, ...);
int __cdecl _vsnscanf_s(const char *, size_t, const char *, va_list);
int __cdecl _snscanf_s(const char *, size_t, const char *, ...);
int __cdecl _vsnscanf_s_l(const char *, size_t, const char *, _locale_t, va_list);
int __cdecl _snscanf_s_l(const char *, size_t, const char *, _locale_t, ...);

// The UCRT exports these, and all the formatting functions above call them.
int __cdecl __stdio_common_vfprintf(unsigned long long, FILE *, const char *, _locale_t, va_list);
int __cdecl __stdio_common_vfprintf_s(unsigned long long, FILE *, const char *, _locale_t, va_list);
int __cdecl __stdio_common_vfprintf_p(unsigned long long, FILE *, const char *, _locale_t, va_list);
int __cdecl __stdio_common_vfscanf(unsigned long long, FILE *, const char *, _locale_t, va_list);
int __cdecl __stdio_common_vsprintf(unsigned long long, char *, size_t, const char *, _locale_t,
                                    va_list);
int __cdecl __stdio_common_vsprintf_s(unsigned long long, char *, size_t, const char *, _locale_t,
                                      va_list);
int __cdecl __stdio_common_vsprintf_p(unsigned long long, char *, size_t, const char *, _locale_t,
                                      va_list);
int __cdecl __stdio_common_vsnprintf_s(unsigned long long, char *, size_t, size_t, const char *,
                                       _locale_t, va_list);
int __cdecl __stdio_common_vsscanf(unsigned long long, const char *, size_t, const char *,
                                   _locale_t, va_list);

#if _CRT_INTERNAL_NONSTDC_NAMES
#define SYS_OPEN _SYS_OPEN
int __cdecl fcloseall(void);
FILE *__cdecl fdopen(int, const char *);
int __cdecl fgetchar(void);
int __cdecl fileno(FILE *);
int __cdecl flushall(void);
int __cdecl fputchar(int);
int __cdecl getw(FILE *);
int __cdecl putw(int, FILE *);
int __cdecl rmtmp(void);
char *__cdecl tempnam(const char *, const char *);
int __cdecl unlink(const char *);
#endif
_CRT_END_C_HEADER
