// TENON_NUMERIC_OPTIONS, and the suppression file.
#include "state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double numberBetween(const char *name, const char *text, double least, double most) {
  char *end = NULL;
  const double number = strtod(text, &end);
  if (end == text || *end || !(number >= least && number <= most))
    fatal("option '%s' needs a number from %g to %g, not '%s'", name, least, most, text);
  return number;
}

static int integerUpTo(const char *name, const char *text, int most) {
  if (text[strspn(text, "0123456789")])
    fatal("option '%s' needs a whole number from 0 to %d, not '%s'", name, most, text);
  return (int)numberBetween(name, text, 0, most);
}

static char *trimmed(char *text) {
  const char blanks[] = " \t\r\n";
  text += strspn(text, blanks);
  for (size_t length = strlen(text); length > 0 && strchr(blanks, text[length - 1]);)
    text[--length] = 0;
  return text;
}

static char *readSuppressions(const char *path) {
  FILE *file = fopen(path, "r");
  if (!file)
    fatal("cannot read the suppression file '%s'", path);
  char *all = NULL;
  size_t size = 0;
  char text[4096];
  while (fscanf(file, " %4095[^\r\n]", text) == 1) {
    const char byteOrderMark[] = "\xef\xbb\xbf";
    const char *line = trimmed(strncmp(text, byteOrderMark, 3) == 0 ? text + 3 : text);
    if (!line[0] || line[0] == '#')
      continue;
    if (strncmp(line, "src:", 4) != 0 && strncmp(line, "fun:", 4) != 0)
      fatal("%s: '%s' begins with neither 'src:' nor 'fun:'", path, line);
    const size_t length = strlen(line) + 1;
    if (!(all = realloc(all, size + length + 1)))
      fatal("out of memory");
    memcpy(all + size, line, length);
    all[size += length] = 0;
  }
  if (ferror(file))
    fatal("cannot read the suppression file '%s'", path);
  fclose(file);
  return all;
}

static void setOption(Options *options, const char *name, char *value) {
  if (strcmp(name, "threshold") == 0)
    options->threshold = numberBetween(name, value, 0, 1);
  else if (strcmp(name, "halt") == 0)
    options->halt = integerUpTo(name, value, 1);
  else if (strcmp(name, "exitcode") == 0)
    options->exitCode = integerUpTo(name, value, 255);
  else if (strcmp(name, "json") == 0)
    options->json = value;
  else if (strcmp(name, "suppressions") == 0)
    options->suppressions = readSuppressions(options->suppressionFile = value);
  else
    fatal("unknown option '%s' in TENON_NUMERIC_OPTIONS; the options are threshold, halt, "
          "exitcode, json and suppressions",
          name);
}

/// Commas and colons part the options, but a colon before a slash is part of a Windows path.
static char *endOfOption(char *text) {
  while (*text && *text != ',' && (*text != ':' || text[1] == '\\' || text[1] == '/'))
    ++text;
  return text;
}

Options readOptions(void) {
  Options options = {.threshold = 1e-4, .exitCode = 66};
  const char *setting = getenv("TENON_NUMERIC_OPTIONS");
  if (!setting)
    return options;
  char *next = memcpy(allocate(strlen(setting)), setting, strlen(setting));
  while (*next) {
    char *name = next;
    next = endOfOption(name);
    if (*next)
      *next++ = 0;
    name = trimmed(name);
    if (!*name)
      continue;
    char *value = strchr(name, '=');
    if (!value || !value[1])
      fatal("option '%s' in TENON_NUMERIC_OPTIONS has no value", name);
    *value = 0;
    setOption(&options, trimmed(name), trimmed(value + 1));
  }
  return options;
}

/// `*` matches any run of characters. On a mismatch the last star takes one more.
static bool matches(const char *pattern, const char *text) {
  const char *afterStar = NULL;
  const char *resume = NULL;
  while (*text) {
    if (*pattern == '*') {
      afterStar = ++pattern;
      resume = text;
    } else if (*pattern == *text) {
      ++pattern;
      ++text;
    } else if (afterStar) {
      pattern = afterStar;
      text = ++resume;
    } else {
      return false;
    }
  }
  return !pattern[strspn(pattern, "*")];
}

bool isSuppressed(const Site *cause) {
  char place[4096];
  snprintf(place, sizeof place, "%s:%u", cause->file, cause->line);
  for (const char *rule = STATE->options.suppressions; rule && *rule; rule += strlen(rule) + 1) {
    const char *pattern = strchr(rule, ':') + 1;
    if (rule[0] == 'f' ? matches(pattern, cause->function)
                       : matches(pattern, cause->file) || matches(pattern, place))
      return true;
  }
  return false;
}
