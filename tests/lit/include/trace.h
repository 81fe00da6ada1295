// A record of events as text, and a class that records the steps of its life there.
#pragma once

#include "check.h"

#include <string.h>

inline char traceText[512];

inline void note(const char *event) {
  CHECK(strlen(traceText) + strlen(event) + 2 <= sizeof traceText);
  if (traceText[0])
    strcat(traceText, " ");
  strcat(traceText, event);
}

inline void note(const char *event, int number) {
  char text[32];
  snprintf(text, sizeof text, "%s%d", event, number);
  note(text);
}

/// Whether the events since the last call are `expected`.
inline bool traced(const char *expected) {
  const bool same = strcmp(traceText, expected) == 0;
  if (!same)
    printf("the trace is \"%s\"\n", traceText);
  traceText[0] = 0;
  return same;
}

/// Notes +N when made, cN when copied, mN when moved and -N when destroyed.
struct Traced {
  Traced(int id) : id(id) { note("+", id); }
  Traced(const Traced &other) : id(other.id) { note("c", id); }
  Traced(Traced &&other) : id(other.id) { note("m", id); }
  Traced &operator=(const Traced &) = default;
  ~Traced() { note("-", id); }

  int id;
};

/// Whether `action` throws an int.
template <typename Action> bool throws(Action action) {
  try {
    action();
  } catch (int) {
    return true;
  }
  return false;
}

[[noreturn]] inline int fail() {
  throw 0;
}
