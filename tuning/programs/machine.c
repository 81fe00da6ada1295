// Training input in the manner of systems C: many headers, macros, tables, switches and loops.
// It assembles a few lines for a stack machine, runs them, and packs the machine's memory.
#include <assert.h>
#include <ctype.h>
#include <emmintrin.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define REQUIRE(machine, condition, ...)                                                           \
  do {                                                                                             \
    if (__builtin_expect(!(condition), 0))                                                         \
      fail(machine, __VA_ARGS__);                                                                  \
  } while (0)
#define ARITHMETIC(X) X(add, +) X(subtract, -) X(multiply, *) X(divide, /) X(less, <) X(equal, ==)
#define BITWISE(X) X(both, &) X(either, |) X(differ, ^) X(left, <<) X(right, >>) X(rest, %)
#define OTHERS(X) X(push, ) X(copy, ) X(load, ) X(store, ) X(branch, ) X(call, ) X(halt, )
#define OPERATIONS(X) ARITHMETIC(X) BITWISE(X) OTHERS(X)

#define AS_ENUMERATOR(name, sign) op_##name,
#define AS_TEXT(name, sign) [op_##name] = #name,
typedef enum { OPERATIONS(AS_ENUMERATOR) op_count } Operation;
static const char *const names[op_count] = {OPERATIONS(AS_TEXT)};

typedef struct {
  unsigned isReal : 1, uses : 15;
  union {
    int64_t whole;
    double real;
  };
} Value;

typedef struct Label {
  struct Label *next;
  uint32_t hash;
  short place;
  char name[];
} Label;

typedef struct Machine {
  struct {
    unsigned char operation;
    Value operand;
  } code[128];
  int length, depth;
  Value stack[64];
  uint8_t memory[32][32];
  Label *labels[16];
  jmp_buf escape;
} Machine;

static const struct {
  const char *name;
  double (*apply)(double);
} functions[] = {{"sqrt", sqrt}, {"floor", floor}, {"exp", exp}};
static pthread_mutex_t reportLock = PTHREAD_MUTEX_INITIALIZER;
static volatile sig_atomic_t interrupted;

__attribute__((noreturn, format(printf, 2, 3))) static void fail(Machine *machine,
                                                                 const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pthread_mutex_lock(&reportLock);
  vfprintf(stderr, format, arguments);
  pthread_mutex_unlock(&reportLock);
  va_end(arguments);
  longjmp(machine->escape, errno ? errno : EINVAL);
}

static inline uint32_t hashOf(const char *text) {
  uint32_t hash = 7;
  while (*text)
    hash = (hash << 5 | hash >> 27) ^ (unsigned char)tolower(*text++);
  return hash;
}

static Label *findLabel(Machine *machine, const char *name) {
  const uint32_t hash = hashOf(name);
  Label **link = &machine->labels[hash % COUNT(machine->labels)];
  for (; *link; link = &(*link)->next)
    if ((*link)->hash == hash && !strcmp((*link)->name, name))
      return *link;
  *link = calloc(1, offsetof(Label, name) + strlen(name) + 1);
  REQUIRE(machine, *link != NULL, "no memory for %s\n", name);
  strcpy((*link)->name, name);
  (*link)->hash = hash;
  (*link)->place = (short)machine->length;
  return *link;
}

static void assemble(Machine *machine, const char *text) {
  char word[32], *end;
  for (int used = 0; sscanf(text, "%31s%n", word, &used) == 1; text += used) {
    int operation = op_count - 1;
    while (operation >= 0 && strcmp(names[operation], word) != 0)
      operation--;
    Value operand = {0};
    if (operation >= 0)
      goto known;
    operation = op_push;
    if (word[0] == ':') {
      findLabel(machine, word + 1);
      continue;
    } else if (!isdigit((unsigned char)word[0]) && word[0] != '-') {
      operand.whole = findLabel(machine, word)->place;
    } else if (strchr(word, '.')) {
      operand = (Value){.isReal = true, .real = strtod(word, &end)};
    } else {
      operand.whole = strtoll(word, &end, 0);
    }
  known:
    REQUIRE(machine, machine->length < COUNT(machine->code), "too long at %s\n", word);
    machine->code[machine->length].operation = (unsigned char)operation;
    machine->code[machine->length++].operand = operand;
  }
}

static Value pop(Machine *machine) {
  REQUIRE(machine, machine->depth > 0, "the stack is empty\n");
  return machine->stack[--machine->depth];
}

static void push(Machine *machine, Value value) {
  assert(machine->depth < COUNT(machine->stack));
  value.uses++;
  machine->stack[machine->depth++] = value;
}

#define REAL(value) ((value).isReal ? (value).real : (double)(value).whole)
#define AS_BITWISE_CASE(name, sign)                                                                \
  case op_##name:                                                                                  \
    b = pop(machine), a = pop(machine);                                                            \
    push(machine, (Value){.whole = a.whole sign b.whole});                                         \
    break;
#define AS_ARITHMETIC_CASE(name, sign)                                                             \
  case op_##name:                                                                                  \
    b = pop(machine), a = pop(machine);                                                            \
    if (a.isReal || b.isReal)                                                                      \
      push(machine, (Value){.isReal = 1, .real = REAL(a) sign REAL(b)});                           \
    else                                                                                           \
      push(machine, (Value){.whole = a.whole sign b.whole});                                       \
    break;

static Value execute(Machine *machine) {
  Value a, b;
  for (int next = 0; next < machine->length && !interrupted; ++next) {
    switch ((Operation)machine->code[next].operation) {
      ARITHMETIC(AS_ARITHMETIC_CASE)
      BITWISE(AS_BITWISE_CASE)
    case op_push:
      push(machine, machine->code[next].operand);
      break;
    case op_copy:
      push(machine, a = pop(machine));
      push(machine, a);
      break;
    case op_load:
      a = pop(machine);
      push(machine, (Value){.whole = machine->memory[a.whole >> 5 & 31][a.whole & 31]});
      break;
    case op_store:
      a = pop(machine), b = pop(machine);
      machine->memory[a.whole / 32 % 32][a.whole % 32] = (uint8_t)SMALLER(b.whole, UCHAR_MAX);
      break;
    case op_branch:
      a = pop(machine);
      next = pop(machine).whole ? (int)a.whole - 1 : next;
      break;
    case op_call:
      a = pop(machine), b = pop(machine);
      push(machine, (Value){1, 0, {.real = functions[a.whole % COUNT(functions)].apply(REAL(b))}});
      break;
    default:
      return pop(machine);
    }
  }
  return (Value){.whole = -1};
}

#define DEFINE_SMOOTHING(name, Sample, Sum)                                                        \
  void name(Sample *restrict to, const uint8_t *from, int width, int height) {                     \
    static const signed char weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};                    \
    for (int y = 1; y + 1 < height; y++)                                                           \
      for (int x = 1; x + 1 < width; x++) {                                                        \
        Sum sum = 0;                                                                               \
        for (int i = -1; i <= 1; i++)                                                              \
          for (int j = -1; j <= 1; j++)                                                            \
            sum += (Sum)from[(y + i) * width + x + j] * weights[i + 1][j + 1];                     \
        to[y * width + x] = (Sample)(sum / 16);                                                    \
      }                                                                                            \
  }
DEFINE_SMOOTHING(smoothBytes, uint8_t, int)
DEFINE_SMOOTHING(smoothWords, uint16_t, unsigned long)
DEFINE_SMOOTHING(smoothReals, float, float)

static size_t packRuns(uint8_t *to, const uint8_t *from, size_t size) {
  uint8_t *const start = to;
  for (const uint8_t *end = from + size; from != end;) {
    ptrdiff_t run = 0;
    const __m128i same = _mm_set1_epi8((char)*from);
    while (end - from - run >= 16 && run < 224 &&
           _mm_movemask_epi8(
               _mm_cmpeq_epi8(same, _mm_loadu_si128((const __m128i *)(from + run)))) == 0xffff)
      run += 16;
    while (from + run < end && run < 255 && from[run] == *from)
      ++run;
    *to++ = (uint8_t)run;
    *to++ = *from;
    from += run;
  }
  return (size_t)(to - start);
}

int main(int argc, char **argv) {
  static Machine machine;
  uint8_t smooth[sizeof machine.memory] = {0}, packed[2 * sizeof smooth];
  if (setjmp(machine.escape))
    return EXIT_FAILURE;
  assemble(&machine, argc > 1 ? argv[1]
                              : "0 :again copy copy store 1 add copy 99 less again branch "
                                "1.0 add 0 call halt");
  const Value result = execute(&machine);
  smoothBytes(smooth, &machine.memory[0][0], 32, 32);
  printf("%g in %zu bytes\n", REAL(result), packRuns(packed, smooth, sizeof smooth));
  return EXIT_SUCCESS;
}
