// Runs the calls of calls.inc on random arguments, and prints a digest of what each left in memory.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { Rounds = 24, MostArguments = 64, WidestValue = 64 };
static uint64_t state;
static int turn;
static _Alignas(64) uint64_t memory[(MostArguments + 1) * SLOT / sizeof(uint64_t)];

static uint32_t next(void) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 32;
}

/// Often equal, and never NaN: which operand's NaN survives is the optimiser's choice.
static double number(void) {
  return ((int)(next() % (turn % 2 ? 9 : 4001)) - 4) / (turn % 4 < 2 ? 4.0 : -3.0);
}

/// A 16-bit real of either sign, between a half and 16.
static uint16_t narrowNumber(int fractionBits) {
  const unsigned half = (0x3FFFU >> fractionBits) - 1;
  const unsigned fraction = turn % 2 ? 0 : next() % (1U << fractionBits);
  const unsigned exponent = half + next() % 5;
  return (next() % 2 << 15) | exponent << fractionBits | fraction;
}

/// Eight bytes of an argument of this kind.
static uint64_t wordOf(char kind) {
  union {
    uint64_t word;
    double real;
    float floats[2];
    uint32_t halves[2];
    uint16_t narrow[4];
  } value;
  // Small enough for an index or a shift count, and never zero.
  if (kind == 'x')
    return 1 + next() % 31;
  for (int index = 0; index < 4; ++index) {
    if (kind == 'd')
      value.real = number();
    else if (kind == 'f')
      value.floats[index % 2] = (float)number();
    else if (kind == 'h' || kind == 'b')
      value.narrow[index] = narrowNumber(kind == 'h' ? 10 : 7);
    else
      value.halves[index % 2] = next();
  }
  return value.word;
}

/// `kinds` has a letter for each argument: `m` for memory, `x` for indices, `i` for integers, and
/// `d`, `f`, `h` or `b` for reals.
static void digest(const char *name, void (*call)(char *), const char *kinds) {
  const size_t slotWords = SLOT / sizeof(uint64_t);
  const size_t words = (strlen(kinds) + 1) * slotWords;
  uint64_t sum = 1;
  state = 1;
  for (turn = 0; turn < Rounds; ++turn) {
    memset(memory, 0, words * sizeof(uint64_t));
    for (size_t slot = 0; kinds[slot]; ++slot) {
      const char kind = kinds[slot] == 'i' && next() % 3 == 0 ? 'x' : kinds[slot];
      for (size_t at = 0; at < (kind == 'm' ? SLOT : WidestValue) / sizeof(uint64_t); ++at)
        memory[(slot + 1) * slotWords + at] = wordOf(kind);
    }
    call((char *)memory);
    for (size_t at = 0; at < words; ++at)
      sum = ((sum << 23 | sum >> 41) ^ memory[at]) * 1099511628211ULL;
  }
  printf("%s %llx\n", name, (unsigned long long)sum);
}

#define CALL(function, kinds) void function(char *);
#include "calls.inc"
#undef CALL

int main(void) {
  static const struct {
    const char *name;
    void (*call)(char *);
    const char *kinds;
  } calls[] = {
#define CALL(function, kinds) {#function, function, kinds},
#include "calls.inc"
      {NULL, NULL, NULL}};
  for (size_t index = 0; calls[index].call; ++index) {
    // A crash then shows the last call that returned.
    fflush(stdout);
    digest(calls[index].name, calls[index].call, calls[index].kinds);
  }
}
