// What the runtime knows of the process.
//
// Every program and shared library links its own copy of the runtime. They share one state, which
// lies at a fixed address below the shadow.
#pragma once

#include "numeric/interface.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)
#define ENTRY_POINT __attribute__((visibility("default")))

enum { MostFrames = 12, MostSites = 1 << TenonSiteBits, SiteMask = MostSites - 1 };
enum { QuadPrecision = 113 };

typedef struct TenonTerm Term;

typedef struct Options {
  /// The relative error above which a value is inaccurate.
  double threshold;
  bool halt;
  int exitCode;
  char *json;
  char *suppressionFile;
  /// The lines of the suppression file, each ended by a null, and then an empty one.
  char *suppressions;
} Options;

typedef enum Effect { Inaccurate, Branch, Conversion, NotFinite } Effect;

typedef struct Finding Finding;

typedef struct Site {
  const char *file;
  const char *function;
  const char *operation;
  uint32_t line;
  uint32_t column;
  /// The finding that this site caused, once it has.
  Finding *finding;
} Site;

/// All that one cause led to, with the worst instance.
struct Finding {
  const Site *cause;
  const Site *seen;
  Effect effect;
  Term worst;
  double severity;
  uint64_t count;
  bool isSuppressed;
  int frameCount;
  void *frames[MostFrames];
  Finding *next;
};

typedef struct State {
  atomic_flag lock;
  Options options;
  Finding *findings;
  bool hasReported;
  bool hasFailed;
  /// The process that the findings belong to. A child of vfork shares its parent's memory.
  int process;
  uint32_t siteCount;
  Site sites[MostSites];
} State;

#ifdef __aarch64__
#define IS_COMPACT true
#else
#define IS_COMPACT false
#endif
#define SHADOW_BASE TENON_SHADOW_BASE(IS_COMPACT)
#define PLANE_SIZE TENON_PLANE_SIZE(IS_COMPACT)

/// An object can run past the end of a plane, or be indexed from before its start. In the compact
/// layout each access is mapped afresh, and the margins only need room for the state.
#define SHADOW_MARGIN (UINT64_C(1) << (IS_COMPACT ? 25 : 39))
#define REGION_START (SHADOW_BASE - TENON_PLANE_SKEW - 2 * SHADOW_MARGIN)
#define REGION_SIZE ((TenonTransferPlane + 1) * PLANE_SIZE + 3 * SHADOW_MARGIN)
static_assert(sizeof(State) <= 2 * SHADOW_MARGIN);
#define STATE ((State *)REGION_START)

static inline char *shadowOf(const void *pointer) {
  return (char *)(SHADOW_BASE + ((uintptr_t)pointer & TENON_SHADOW_MASK(IS_COMPACT)));
}

/// Reads a float or a double at `address`. Returns its size, or 0 if neither has an error there.
size_t loadTerm(const void *address, size_t room, Term *term);

void lockState(void);
void unlockState(void);
/// Prints a message about the sanitizer itself, and ends the process.
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *allocate(size_t size);

Options readOptions(void);
bool isSuppressed(const Site *cause);

/// Prints the findings and writes the JSON report, once. Returns whether there were findings.
bool report(void);
/// A handler for SIGABRT, since a failed assertion may be just what rounding led to.
void reportOnAbort(int number);
void printShadow(const Term *term, const Site *seen);

/// |error| over the estimated exact value.
double relativeError(const Term *term);

// The parts that differ between Linux and Windows.

/// Makes the region usable. Returns whether this copy of the runtime is the first to do so.
bool mapRegion(void);
/// Arranges to report when the program ends, and to change a status of 0 if there are findings.
void reportAtExit(bool isFirstCopy);
int captureStack(void **frames, int most);
/// Describes return addresses, one frame in each line, in memory that the caller frees.
char *describeStack(void *const *frames, int count);
int processNumber(void);
/// Whether a file may be renamed to `path`, with no harm to a link, pipe or device there.
bool isReplaceable(const char *path);
/// Whether both paths lead to one regular file.
bool isSameFile(const char *first, const char *second);
/// Whether the program's standard output or error goes there.
bool isStandardStream(const char *path);

#pragma GCC visibility pop
