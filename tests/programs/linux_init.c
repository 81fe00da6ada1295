// The first program of a kernel under test. It tries some of the kernel's parts, says how each did,
// and powers off.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <net/if.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static bool carries(int writer, int reader) {
  char received[8] = "";
  return write(writer, "mortise", 8) == 8 && read(reader, received, 8) == 8 &&
         strcmp(received, "mortise") == 0;
}

static bool mountNew(const char *type, const char *path) {
  return mkdir(path, 0755) == 0 && mount("none", path, type, 0, NULL) == 0;
}

static bool procfs(void) {
  char line[16] = "";
  return mountNew("proc", "/proc") && read(open("/proc/self/stat", O_RDONLY), line, 8) == 8 &&
         strcmp(line, "1 (init)") == 0;
}

static bool files(void) {
  if (!mountNew("tmpfs", "/tmp"))
    return false;
  int writer = open("/tmp/old", O_CREAT | O_WRONLY, 0600);
  return rename("/tmp/old", "/tmp/new") == 0 && carries(writer, open("/tmp/new", O_RDONLY));
}

static bool pipes(void) {
  int ends[2];
  return pipe(ends) == 0 && carries(ends[1], ends[0]);
}

// The child's writes are its own, and its write to a protected page kills it.
static bool memory(void) {
  enum { Size = 32 << 20 };
  volatile char *pages =
      mmap(NULL, Size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED)
    return false;
  memset((char *)pages, 1, Size);
  if (fork() == 0) {
    memset((char *)pages, 2, Size);
    mprotect((char *)pages, Size, PROT_READ);
    pages[0] = 3;
    _exit(0);
  }
  int status = 0;
  return wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV &&
         pages[Size - 1] == 1;
}

static volatile sig_atomic_t caught;
static void note(int number) {
  caught = number;
}

static bool signals(void) {
  signal(SIGUSR1, note);
  return raise(SIGUSR1) == 0 && caught == SIGUSR1;
}

// The clock is read through the code that the kernel maps into each program.
static bool timers(void) {
  struct timespec before, after;
  clock_gettime(CLOCK_MONOTONIC, &before);
  usleep(50000);
  clock_gettime(CLOCK_MONOTONIC, &after);
  return (after.tv_sec - before.tv_sec) * 1000000000 + after.tv_nsec - before.tv_nsec >= 50000000;
}

enum { Threads = 4, Rounds = 10000 };
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *count(void *total) {
  for (int round = 0; round < Rounds; ++round) {
    pthread_mutex_lock(&lock);
    ++*(int *)total;
    pthread_mutex_unlock(&lock);
  }
  return NULL;
}

static bool threads(void) {
  pthread_t started[Threads];
  int total = 0;
  for (int i = 0; i < Threads; ++i)
    pthread_create(&started[i], NULL, count, &total);
  for (int i = 0; i < Threads; ++i)
    pthread_join(started[i], NULL);
  return total == Threads * Rounds;
}

static bool loopback(void) {
  int server = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0);
  struct ifreq interface = {.ifr_name = "lo", .ifr_flags = IFF_UP};
  struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(7000), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  return ioctl(server, SIOCSIFFLAGS, &interface) == 0 &&
         bind(server, (struct sockaddr *)&address, sizeof address) == 0 && listen(server, 1) == 0 &&
         connect(client, (struct sockaddr *)&address, sizeof address) == 0 &&
         carries(client, accept(server, NULL, NULL));
}

// Waiting for the console keeps the kernel's own messages out of the line.
static void report(const char *name, bool passed) {
  printf("init: %s %s\n", name, passed ? "passed" : "failed");
  fflush(stdout);
  tcdrain(STDOUT_FILENO);
}

int main(void) {
  if (getpid() != 1) {
    fputs("This program powers off the machine, so it runs only as a kernel's first.\n", stderr);
    return 1;
  }
#define TRY(part) report(#part, part())
  TRY(procfs);
  TRY(files);
  TRY(pipes);
  TRY(memory);
  TRY(signals);
  TRY(timers);
  TRY(threads);
  TRY(loopback);
  return reboot(RB_POWER_OFF);
}
