// A log of single characters, for checking the order of events.
#pragma once

#include "check.h"

#include <string.h>

inline char events[256];

inline void note(char event) {
  size_t length = strlen(events);
  events[length] = event;
  events[length + 1] = 0;
}

/// Compares the log with `expected`, and empties it.
inline bool saw(const char *expected) {
  bool same = strcmp(events, expected) == 0;
  if (!same)
    printf("saw '%s', expected '%s'\n", events, expected);
  events[0] = 0;
  return same;
}

/// Notes its letter when it is built, and the lower-case letter when it is destroyed.
template <char Letter> struct Traced {
  explicit Traced(bool fails = false) {
    if (fails)
      throw Letter;
    note(Letter);
  }
  Traced(const Traced &) { note(Letter); }
  ~Traced() { note(Letter - 'A' + 'a'); }
};

template <typename Action> bool throws(Action action) {
  try {
    action();
  } catch (char) {
    return true;
  }
  return false;
}
