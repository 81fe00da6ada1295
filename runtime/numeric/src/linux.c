// The runtime's dealings with Linux.
#define _GNU_SOURCE
#include "state.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/// The first copy leaves the region's own address near its end, for the others to recognise. They
/// look before they map, because qemu-user 7 takes MAP_FIXED_NOREPLACE for a mere hint.
bool mapRegion(void) {
  const uint64_t largestPage = 0x10000;
  uint64_t *signature = (uint64_t *)(((REGION_START + REGION_SIZE) & -largestPage) - largestPage);
  unsigned char isResident = 0;
  if (mincore(signature, 1, &isResident) == 0 && *signature == REGION_START)
    return false;
  void *mapped = mmap(STATE, REGION_SIZE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  if (mapped != STATE)
    fatal("cannot reserve address space for the shadow: %s",
          strerror(mapped == MAP_FAILED ? errno : EEXIST));
  madvise(mapped, REGION_SIZE, MADV_DONTDUMP);
  madvise(mapped, REGION_SIZE, MADV_NOHUGEPAGE);
  *signature = REGION_START;
  return true;
}

/// glibc lets a handler call exit again: the remaining handlers run, and the new status stands.
static void finishWithReport(int status, void *) {
  fflush(stdout);
  if (report() && (status & 0xff) == 0)
    exit(STATE->options.exitCode);
}

/// A child answers only for its own findings.
static void forgetFindings(void) {
  unlockState();
  for (uint32_t index = 0; STATE->findings && index < STATE->siteCount; ++index)
    STATE->sites[index].finding = NULL;
  STATE->findings = NULL;
  STATE->process = processNumber();
}

void reportAtExit(bool isFirstCopy) {
  if (!isFirstCopy)
    return;
  // A shared library that holds the handler must stay loaded.
  Dl_info self;
  if (dladdr((void *)finishWithReport, &self))
    dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  on_exit(finishWithReport, NULL);
  pthread_atfork(NULL, NULL, forgetFindings);
  struct sigaction present;
  if (sigaction(SIGABRT, NULL, &present) == 0 && present.sa_handler == SIG_DFL)
    signal(SIGABRT, reportOnAbort);
}

/// on_exit learns the status by itself.
ENTRY_POINT void __tenon_numeric_exiting(int) {}

int captureStack(void **frames, int most) {
  return backtrace(frames, most);
}

/// Names the call before a return address as llvm-symbolizer takes it: a file and an offset.
static char *locateCall(const char *frame) {
  Dl_info info;
  struct link_map *image = NULL;
  char *text = NULL;
  char program[32];
  snprintf(program, sizeof program, "/proc/%d/exe", getpid());
  const bool isKnown = dladdr1(frame, &info, (void **)&image, RTLD_DL_LINKMAP);
  char *path = realpath(isKnown && image->l_name[0] ? image->l_name : program, NULL);
  if (asprintf(&text, "\"%s\" %#zx", path ? path : "?",
               (size_t)(frame - 1) - (isKnown ? image->l_addr : 0)) < 0)
    fatal("out of memory");
  free(path);
  return text;
}

/// Leaves out parameters and template arguments, which would fill the screen.
static void printShortName(FILE *out, const char *name, const char *end) {
  int depth = 0;
  for (const char *next = name; next < end; ++next) {
    depth += *next == '<' || *next == '(';
    if (depth == 0)
      fputc(*next, out);
    depth -= depth > 0 && (*next == '>' || *next == ')');
  }
}

/// Copies the symbolizer's lines up to main's. Returns whether there were any.
static bool symbolize(char **arguments, FILE *out) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return false;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  char *noEnvironment[] = {NULL};
  const bool hasStarted =
      posix_spawn(&child, arguments[0], &actions, NULL, arguments, noEnvironment) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  FILE *in = fdopen(ends[0], "r");
  char *line = NULL;
  size_t capacity = 0;
  bool isPastMain = false;
  const char inlined[] = " (inlined by) ";
  while (in && getline(&line, &capacity, in) > 0) {
    const char *frame = strncmp(line, inlined, strlen(inlined)) ? line : line + strlen(inlined);
    const char *place = strstr(frame, " at ");
    if (isPastMain || !place)
      continue;
    printShortName(out, frame, place);
    fputs(place, out);
    isPastMain = strncmp(frame, "main ", 5) == 0;
  }
  free(line);
  if (in)
    fclose(in);
  if (hasStarted)
    waitpid(child, NULL, 0);
  return ftell(out) > 0;
}

char *describeStack(void *const *frames, int count) {
  enum { FixedArguments = 2 };
  char *arguments[FixedArguments + MostFrames + 1] = {TENON_SYMBOLIZER, "--pretty-print"};
  char **calls = arguments + FixedArguments;
  for (int index = 0; index < count; ++index)
    calls[index] = locateCall(frames[index]);
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  if (!out)
    fatal("out of memory");
  const bool hasNames = count > 0 && symbolize(arguments, out);
  for (int index = 0; index < count; ++index) {
    if (!hasNames)
      fprintf(out, "%s\n", calls[index]);
    free(calls[index]);
  }
  fclose(out);
  return text;
}

int processNumber(void) {
  return getpid();
}

bool isReplaceable(const char *path) {
  struct stat status;
  return lstat(path, &status) != 0 || S_ISREG(status.st_mode);
}

bool isSameFile(const char *first, const char *second) {
  struct stat one;
  struct stat other;
  return stat(first, &one) == 0 && stat(second, &other) == 0 && S_ISREG(one.st_mode) &&
         one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

bool isStandardStream(const char *path) {
  return isSameFile(path, "/dev/stdout") || isSameFile(path, "/dev/stderr");
}
