// Takes bytes for a file of suppressions.
#include "runtime_options.h"

#include <fnmatch.h>

enum { Refused = -1 };

static const Site sites[] = {
    {.file = "src/solver.c", .function = "solve", .line = 12},
    {.file = "/usr/include/vector", .function = "std::sum<double>", .line = 7},
    {.file = "", .function = "", .line = 0},
};

/// A bit for each site that the file suppresses.
static int verdictOf(const char *text, size_t size) {
  if (!tryOptions("suppressions=file", text, size))
    return Refused;
  int verdict = 0;
  for (size_t index = 0; index < sizeof sites / sizeof *sites; ++index)
    verdict |= isSuppressed(&sites[index]) << index;
  return verdict;
}

/// The text as an editor on Windows saves it, with blanks around each line.
static size_t respell(char *out, const char *text, size_t size) {
  char *end = stpcpy(out, "\xEF\xBB\xBF \r\n\t");
  for (size_t index = 0; index < size; ++index)
    if (text[index] == '\n')
      end = stpcpy(end, " \r\n\t");
    else
      *end++ = text[index];
  return end - out;
}

int checkInput(const uint8_t *data, size_t size) {
  const char *text = (const char *)data;
  if (size == 0 || data[0] == 0xEF)
    return Refused;
  const int verdict = verdictOf(text, size);
  for (const char *rule = state.options.suppressions; verdict != Refused && rule && *rule;
       rule += strlen(rule) + 1)
    if (!strpbrk(rule, "?["))
      PROPERTY(matches(rule + 4, sites[0].file) ==
               (fnmatch(rule + 4, sites[0].file, FNM_NOESCAPE) == 0));

  char *respelled = malloc(4 * size + 8);
  PROPERTY(verdictOf(respelled, respell(respelled, text, size)) == verdict);
  free(respelled);
  return verdict == Refused ? -1 : 0;
}
