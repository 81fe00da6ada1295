// Moves shadows along with the memory that they describe.
#include "state.h"

#include <stdlib.h>
#include <string.h>

/// Shadows move in pieces, so that memory without numbers never dirties a page of shadow. Each
/// is mapped afresh, as an object may be larger than a plane.
enum { PieceSize = 1024 };

static uint64_t bitsAt(const void *address, size_t size) {
  uint64_t bits = 0;
  memcpy(&bits, address, size);
  return bits;
}

/// This repeats what instrumented code does to load a number.
size_t loadTerm(const void *address, size_t room, Term *term) {
  const char *errors = shadowOf(address);
  const char *origins = errors + TenonOriginPlane * PLANE_SIZE;
  if (room >= sizeof(double) && bitsAt(errors, 8) != 0) {
    const uint64_t mixed = bitsAt(address, 8) ^ bitsAt(errors, 8);
    const uint64_t origin = bitsAt(origins, 8) ^ (mixed + (mixed >> 32));
    *term = (Term){.value = __builtin_bit_cast(double, bitsAt(address, 8)),
                   .error = __builtin_bit_cast(double, bitsAt(errors, 8)),
                   .origin = origin >> (52 - TenonGainShift)};
    if ((origin & TENON_SEAL_BITS) == 0)
      return sizeof(double);
  }
  if (room < sizeof(float) || bitsAt(errors, 4) == 0)
    return 0;
  const uint32_t value = bitsAt(address, 4), error = bitsAt(errors, 4);
  *term = (Term){.value = __builtin_bit_cast(float, value),
                 .error = __builtin_bit_cast(float, error),
                 .origin = bitsAt(origins, 4) >> (23 - TenonGainShift)};
  const uint32_t seal = bitsAt(errors + TenonSealPlane * PLANE_SIZE, 4);
  return seal == (value ^ error) ? sizeof(float) : 0;
}

static bool isZero(const char *bytes, size_t size) {
  return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void copyPiece(char *to, const char *from, size_t size) {
  const int planes = isZero(from, size) ? 1 : TenonPlaneCount;
  for (int plane = 0; plane < planes; ++plane, to += PLANE_SIZE, from += PLANE_SIZE)
    if (memcmp(to, from, size) != 0)
      memmove(to, from, size);
}

/// Like memmove, it allows the two to overlap.
ENTRY_POINT void __tenon_numeric_copy(const void *target, const void *source, size_t size) {
  if (!target || !source || target == source)
    return;
  const size_t pieces = (size + PieceSize - 1) / PieceSize;
  for (size_t step = 0; step < pieces; ++step) {
    const size_t offset = PieceSize * (target < source ? step : pieces - 1 - step);
    copyPiece(shadowOf((const char *)target + offset), shadowOf((const char *)source + offset),
              size - offset < PieceSize ? size - offset : PieceSize);
  }
}

ENTRY_POINT void __tenon_numeric_clear(const void *target, size_t size) {
  for (size_t offset = 0; target && offset < size; offset += PieceSize) {
    char *errors = shadowOf((const char *)target + offset);
    const size_t piece = size - offset < PieceSize ? size - offset : PieceSize;
    if (!isZero(errors, piece))
      memset(errors, 0, piece);
  }
}

typedef int Comparison(const void *, const void *);
static _Thread_local Comparison *programComparison;

static int compareElements(const void *left, const void *right) {
  return programComparison(*(const void *const *)left, *(const void *const *)right);
}

static void copyWithShadow(char *to, const char *from, size_t size) {
  memcpy(to, from, size);
  __tenon_numeric_copy(to, from, size);
}

/// The library's own qsort orders pointers to the elements, so equal ones fall as they would have,
/// and the comparison sees them with their shadows.
ENTRY_POINT void __tenon_numeric_qsort(char *base, size_t count, size_t size, Comparison *compare) {
  if (count < 2 || size == 0)
    return;
  const char **order = allocate(count * sizeof *order);
  for (size_t index = 0; index < count; ++index)
    order[index] = base + index * size;
  Comparison *outer = programComparison;
  programComparison = compare;
  qsort(order, count, sizeof *order, compareElements);
  programComparison = outer;

  char *sorted = allocate(count * size);
  for (size_t index = 0; index < count; ++index)
    copyWithShadow(sorted + index * size, order[index], size);
  copyWithShadow(base, sorted, count * size);
  __tenon_numeric_clear(sorted, count * size);
  free(sorted);
  free(order);
}

/// The words in which a callee finds its variadic arguments: a run of registers, then the stack.
typedef struct ArgumentWords {
  const char *next;
  const char *registersEnd;
  const char *stack;
  uint32_t stackWords;
} ArgumentWords;

static ArgumentWords wordsOf(const void *list, uint32_t argumentCount) {
#ifdef _WIN32
  return (ArgumentWords){.stack = *(const char *const *)list, .stackWords = argumentCount};
#elifdef __aarch64__
  const struct {
    const char *stack, *integersEnd, *vectorsEnd;
    int32_t integerOffset, vectorOffset;
  } *fields = list;
  const uint32_t mostWords = 8; // An aggregate of four quads.
  return (ArgumentWords){fields->vectorsEnd + fields->vectorOffset, fields->vectorsEnd,
                         fields->stack, mostWords * argumentCount};
#else
  const struct {
    uint32_t integerOffset, vectorOffset;
    const char *stack, *registers;
  } *fields = list;
  const size_t saveAreaSize = 6 * 8 + 8 * 16;
  return (ArgumentWords){fields->registers + fields->vectorOffset, fields->registers + saveAreaSize,
                         fields->stack, 2 * argumentCount};
#endif
}

static const char *findWord(ArgumentWords *words, const void *wanted) {
  for (; words->next != words->registersEnd; words->next += 16)
    if (memcmp(words->next, wanted, 8) == 0)
      return (words->next += 16) - 16;
  for (; words->stackWords > 0; --words->stackWords, words->stack += 8)
    if (memcmp(words->stack, wanted, 8) == 0) {
      --words->stackWords;
      return (words->stack += 8) - 8;
    }
  return NULL;
}

/// Gives the doubles that the caller announced their shadows, where va_arg will read them.
ENTRY_POINT void __tenon_numeric_receive_variadic(const void *list, const char *transferArea,
                                                  int takesShadows) {
  const uint64_t *slots = (const uint64_t *)(transferArea + TenonVariadicOffset);
  uint64_t *announced = (uint64_t *)(shadowOf(slots) + TenonTransferPlane * PLANE_SIZE);
  const uint32_t count = (uint32_t)announced[0];
  ArgumentWords words = wordsOf(list, announced[0] >> 32);
  announced[0] = 0;
  for (uint32_t index = 1; index <= count; ++index) {
    const char *word = findWord(&words, &announced[index]);
    if (!word)
      return;
    __tenon_numeric_copy(word, &slots[index], sizeof *slots);
    if (takesShadows)
      __tenon_numeric_clear(&slots[index], sizeof *slots);
  }
}
