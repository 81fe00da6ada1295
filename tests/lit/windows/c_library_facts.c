// The constants and structs of the C library's headers are those that Microsoft's DLLs act on.
// REQUIRES: conda-forge
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir
// RUN: %check-windows -fno-builtin -Werror %s
// RUN: %check-windows -O0 -static -fpack-struct=1 -Werror %s
#include "check.h"

#include <ctype.h>
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <inttypes.h>
#include <io.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <mbctype.h>
#include <process.h>
#include <signal.h>
#include <string.h>
#include <sys/locking.h>
#include <sys/timeb.h>
#include <sys/utime.h>
#include <time.h>
#include <wchar.h>

// Has the runtime fill an object, and checks that it writes no further than the header says.
#define FILLED(Type, name, call)                                                                   \
  struct {                                                                                         \
    Type value;                                                                                    \
    char after[64];                                                                                \
  } name##Guarded;                                                                                 \
  memset(&name##Guarded, 0x55, sizeof name##Guarded);                                              \
  __typeof__(Type) *name = &name##Guarded.value;                                                   \
  CHECK(call);                                                                                     \
  CHECK(strspn(name##Guarded.after, "\x55") >= sizeof name##Guarded.after)

enum { Read = 1000000000, Written = 1100000000 };

#define CHECK_STATUS(tag)                                                                          \
  {                                                                                                \
    FILLED(struct tag, status, tag("file", status) == 0);                                          \
    CHECK(status->st_size == 5 && status->st_nlink == 1 && status->st_mtime == Written);           \
    CHECK((status->st_mode & (_S_IFMT | _S_IREAD | _S_IWRITE | _S_IEXEC)) ==                       \
          (_S_IFREG | _S_IREAD | _S_IWRITE));                                                      \
  }
#define CHECK_FOUND(tag, function, pattern)                                                        \
  {                                                                                                \
    FILLED(struct tag, found, _findclose(function(pattern, found)) == 0);                          \
    CHECK(found->size == 5 && found->time_write == Written && found->attrib == _A_ARCH);           \
    CHECK(found->name[3] == 'e' && found->name[4] == 0);                                           \
  }

static void checkFiles(void) {
  _unlink("file");
  int file =
      _sopen("file", _O_CREAT | _O_EXCL | _O_RDWR | _O_TEXT, _SH_DENYWR, _S_IREAD | _S_IWRITE);
  CHECK(_write(file, "abc\n", 4) == 4 && _tell(file) == 5 && _setmode(file, _O_BINARY) == _O_TEXT);
  CHECK(_open("file", _O_WRONLY) == -1 && errno == EACCES);
  CHECK(_open("file", _O_CREAT | _O_EXCL, _S_IWRITE) == -1 && errno == EEXIST);
  CHECK(_lseek(file, -2, SEEK_END) == 3 && _locking(file, _LK_NBLCK, 1) == 0);
  CHECK(_locking(file, _LK_UNLCK, 1) == 0 && _close(file) == 0);
  CHECK(utime("file", &(struct utimbuf){Read, Written}) == 0);
  CHECK_STATUS(stat);
  CHECK_STATUS(_stat32);
  CHECK_STATUS(_stat32i64);
  CHECK_STATUS(_stat64i32);
  CHECK_STATUS(_stat64);
  CHECK_FOUND(_finddata_t, _findfirst, "fil*");
  CHECK_FOUND(_finddatai64_t, _findfirsti64, "fil*");
  CHECK_FOUND(_finddata32_t, _findfirst32, "fil*");
  CHECK_FOUND(_finddata32i64_t, _findfirst32i64, "fil*");
  CHECK_FOUND(_wfinddata_t, _wfindfirst, L"fil*");
  CHECK_FOUND(_wfinddatai64_t, _wfindfirsti64, L"fil*");
  CHECK_FOUND(_wfinddata32_t, _wfindfirst32, L"fil*");
  CHECK_FOUND(_wfinddata32i64_t, _wfindfirst32i64, L"fil*");
  FILLED(struct stat, here, stat(".", here) == 0 && (here->st_mode & S_IFMT) == S_IFDIR);
  FILLED(struct _diskfree_t, disk, _getdiskfree(0, disk) == 0 && disk->bytes_per_sector >= 512);

  typedef char Name[L_tmpnam];
  FILLED(Name, name, tmpnam(*name) && strlen(*name) > 20);
  FILE *stream = fopen("file", "rb");
  CHECK(setvbuf(stream, NULL, _IOLBF, BUFSIZ) == 0 && getc(stream) == 'a');
  FILLED(fpos_t, position, fgetpos(stream, position) == 0 && *position == 1);
  CHECK(fclose(stream) == 0 && _getmaxstdio() == _NSTREAM_ && _fileno(stderr) == _IOB_ENTRIES - 1);
}

static void checkTimes(void) {
  const time_t moment = 4102444800 + 86400 + 3723;
  FILLED(struct tm, date, gmtime_s(date, &moment) == 0 && _mkgmtime(date) == moment);
  CHECK(date->tm_year == 200 && date->tm_yday == 1 && date->tm_wday == 6 && date->tm_sec == 3);
  FILLED(struct timespec, precise, timespec_get(precise, TIME_UTC) == TIME_UTC);
  FILLED(struct _timeb, coarse, _ftime_s(coarse) == 0 && coarse->millitm < 1000);
  CHECK(coarse->time - precise->tv_sec < 60 && time(NULL) - coarse->time < 60);
}

static void checkNumbers(void) {
  CHECK(_dclass(0) == FP_ZERO && _dclass(1) == FP_NORMAL && _dclass(DBL_TRUE_MIN) == FP_SUBNORMAL);
  CHECK(_dclass(INFINITY) == FP_INFINITE && _dclass(NAN) == FP_NAN);
  CHECK(_fpclass(-0.0) == _FPCLASS_NZ && _fpclass(NAN) == _FPCLASS_QNAN);
  CHECK(ilogb(0) == FP_ILOGB0 && ilogb(NAN) == FP_ILOGBNAN);
  CHECK((_controlfp(0, 0) & (_MCW_EM | _MCW_RC)) == _CW_DEFAULT);
  CHECK(fesetround(FE_UPWARD) == 0 && (_controlfp(0, 0) & _MCW_RC) == _RC_UP);
  CHECK(fesetround(FE_TONEAREST) == 0 && feclearexcept(FE_ALL_EXCEPT) == 0);
  CHECK(feraiseexcept(FE_DIVBYZERO) == 0 && _statusfp() == _SW_ZERODIVIDE);
  CHECK(imaxdiv(7, 2).rem == 1 && ldiv(-7, 2).quot == -3 && lldiv(1LL << 40, 3).rem == 1);
  struct {
    int_fast16_t value;
    int after;
  } fast = {-1, 9};
  CHECK(sscanf("70000", "%" SCNdFAST16, &fast.value) == 1 && fast.value == 70000 &&
        fast.after == 9);
}

static int mathError;
int _matherr(struct _exception *error) {
  mathError = error->type;
  error->retval = error->arg1 * 2;
  return !strcmp(error->name, "sqrt");
}

static void checkText(void) {
  CHECK(_isctype('A', -1) == (_UPPER | _HEX) || _isctype('A', -1) == (_ALPHA & ~_LOWER | _HEX));
  CHECK(_pctype['\t'] & _CONTROL && _pctype['!'] & _PUNCT && iswctype(L'7', _DIGIT));
  CHECK(setlocale(LC_NUMERIC, "de-DE") && !strcmp(setlocale(LC_TIME, NULL), "C"));
  CHECK(*localeconv()->decimal_point == ',' && *localeconv()->_W_thousands_sep == L'.');
  CHECK(setlocale(LC_ALL, ".UTF8") && MB_CUR_MAX == 4 && MB_CUR_MAX <= MB_LEN_MAX);
  mbstate_t state = {0};
  wchar_t wide;
  CHECK(mbrtowc(&wide, "\xc3", 1, &state) == (size_t)-2 && !mbsinit(&state));
  CHECK(mbrtowc(&wide, "\xa9", 1, &state) == 1 && wide == 0xe9 && mbsinit(&state));
  CHECK(_setmbcp(_KANJI_CP) == 0 && _mbctype[0x81 + 1] & _M1 && _setmbcp(_MB_CP_SBCS) == 0);
  CHECK(!strcmp(strerror(EDEADLK), "Resource deadlock avoided") &&
        !strcmp(strerror(EWOULDBLOCK), "operation would block"));
  char room[4];
  CHECK(strncpy_s(room, sizeof room, "abcdef", _TRUNCATE) == STRUNCATE && !strcmp(room, "abc"));
}

static volatile sig_atomic_t received;
static void receive(int number) {
  received = number;
}

int main(int count, char **arguments) {
  if (count > 1)
    return 7;
  checkFiles();
  checkTimes();
  checkNumbers();
  CHECK(sqrt(-3) == -6 && mathError == _DOMAIN);
  checkText();
  CHECK(signal(SIGBREAK, receive) == SIG_DFL && raise(SIGBREAK) == 0 && received == SIGBREAK);
  CHECK(_heapchk() == _HEAPOK && !malloc(_HEAP_MAXREQ + 1) && errno == ENOMEM);
  CHECK(_spawnl(_P_WAIT, _pgmptr, "self", "child", NULL) == 7);
}
