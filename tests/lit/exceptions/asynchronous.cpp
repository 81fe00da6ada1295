// Under /EHa a fault destroys exactly the objects that are alive, and `catch (...)` catches it.
// RUN: %check-microsoft %s -std=c++20 -w -fasync-exceptions
// RUN: %check-microsoft %s -std=c++20 -w -fasync-exceptions -O2 -flto
#include "trace.h"

#include <exception>
#include <excpt.h>

using Translator = void (*)(unsigned, struct _EXCEPTION_POINTERS *);
extern "C" Translator _set_se_translator(Translator);

static int fine;
static int *volatile nowhere;

/// Runs `action` up to its fault, and gives the events.
template <typename Action> static bool faults(Action action, const char *events) {
  bool isCaught = false;
  try {
    action();
  } catch (int) {
    CHECK(false);
  } catch (...) {
    isCaught = true;
  }
  return traced(events) && isCaught;
}

static void betweenObjects(int faulty) {
  const auto place = [=](int step) { return step == faulty ? nullptr : &fine; };
  int *places[] = {place(0), place(1), place(2), place(3), place(4), place(5)};
  *places[0] = 1;
  {
    Traced first(1);
    *places[1] = 1;
    {
      Traced second(2);
      *places[2] = 1;
    }
    *places[3] = 1;
    fine = Traced(3).id + *places[4];
  }
  *places[5] = 1;
}

struct Members : Traced {
  Members(int *early, int *late) noexcept : Traced(1), second(2), value(*early), third(3) {
    *late = 1;
  }
  ~Members() { *nowhere = 1; }
  Traced second;
  int value;
  Traced third;
};

struct Element {
  Element() noexcept : id(++made) {
    if (id == faultsWhenMade)
      *nowhere = 1;
    note("+", id);
  }
  ~Element() {
    note("-", id);
    if (id == faultsWhenDestroyed)
      *nowhere = 1;
  }
  static void *operator new[](size_t size) noexcept { return note("new"), malloc(size); }
  static void operator delete[](void *memory) noexcept { note("delete"), free(memory); }
  static void plan(int whenMade, int whenDestroyed) {
    made = 0, faultsWhenMade = whenMade, faultsWhenDestroyed = whenDestroyed;
  }
  static inline int made, faultsWhenMade, faultsWhenDestroyed;
  int id;
};

static void takes(Traced, int *place) noexcept {
  Traced local(2);
  *place = 1;
}
static int quotient(int left, int right) noexcept {
  return left / right;
}
static int once(int *from) {
  static int value = *from;
  return value;
}

static void destroys() {
  const char *events[] = {
      "", "+1 -1", "+1 +2 -2 -1", "+1 +2 -2 -1", "+1 +2 -2 +3 -3 -1", "+1 +2 -2 +3 -3 -1"};
  for (int step = 0; step < 6; ++step)
    CHECK(faults([=] { betweenObjects(step); }, events[step]));
  CHECK(faults([] { Members(nullptr, &fine); }, "+1 +2 -2 -1"));
  CHECK(faults([] { Members(&fine, nullptr); }, "+1 +2 +3 -3 -2 -1"));
  CHECK(faults([] { Members(&fine, &fine); }, "+1 +2 +3 -3 -2 -1"));
  CHECK(faults([] { takes(1, nullptr); }, "+1 +2 -2 -1"));
  CHECK(faults([] { takes(1, &fine), *nowhere = 1; }, "+1 +2 -2 -1"));
  CHECK(faults([] { Traced(1), quotient(1, 0); }, "+1 -1"));
  for (fine = 0; fine < 2; ++fine)
    CHECK(faults([] { (fine ? Traced(1).id : 0) + (fine ? *nowhere : *nowhere + 1); },
                 fine ? "+1 -1" : ""));

  Element::plan(3, 0);
  CHECK(faults([] { new Element[4]; }, "new +1 +2 -2 -1 delete"));
  Element::plan(0, 2);
  CHECK(faults([] { Element elements[3]; }, "+1 +2 +3 -3 -2 -1"));

  CHECK(faults([] { once(nullptr); }, ""));
  fine = 8;
  CHECK(once(&fine) == 8);
}

struct Progress {
  ~Progress() { note("at", count); }
  int count = 0;
};

static void keepsState() {
  static int *const places[] = {&fine, &fine, &fine, nullptr};
  CHECK(faults(
      [] {
        Progress progress;
        for (int *place : places)
          *place = ++progress.count;
      },
      "at4"));
  int turn = 0;
  try {
    for (; turn < 4; ++turn)
      fine += *places[turn];
  } catch (...) {
    note("turn", turn);
  }
  CHECK(traced("turn3"));
}

/// What follows a handler, however deep, is outside its try block.
static void afterHandlers() {
  try {
    try {
      *nowhere = 1;
      return;
    } catch (...) {
      Traced inner(1);
      try {
        *nowhere = 2;
        return;
      } catch (...) {
        note("second");
      }
    }
  } catch (...) {
    note("wrong");
    return;
  }
  *nowhere = 3;
}

static void rethrows() {
  try {
    Traced inner(1);
    *nowhere = 1;
  } catch (...) {
    Traced handler(2);
    throw;
  }
}

static bool violatesAccess(void (*function)()) {
  __try {
    function();
  } __except (GetExceptionCode() == 0xC0000005) {
    return true;
  }
  return false;
}

struct Fault {
  unsigned code;
};

static void translates() {
  _set_se_translator([](unsigned code, _EXCEPTION_POINTERS *) { throw Fault{code}; });
  for (int zero = 0, turn = 0; turn < 2; ++turn) {
    Traced outer(1);
    try {
      Traced inner(2);
      fine = turn ? 1 / zero : *nowhere;
    } catch (const Fault &fault) {
      note(fault.code == (turn ? 0xC0000094 : 0xC0000005) ? "fault" : "other");
    }
  }
  CHECK(traced("+1 +2 -2 fault -1 +1 +2 -2 fault -1"));
  try {
    takes(1, nullptr);
  } catch (Fault) {
    note("fault");
  }
  CHECK(traced("+1 +2 -2 -1 fault"));
  _set_se_translator(nullptr);
}

static void promises() noexcept {
  Traced local(1);
  fail();
}

int main() {
  destroys();
  keepsState();
  CHECK(faults(afterHandlers, "+1 second -1"));
  CHECK(faults(rethrows, "+1 -1 +2 -2"));
  CHECK(violatesAccess([] { betweenObjects(2); }) && traced("+1 +2 -2 -1"));
  translates();
  std::set_terminate([] { _Exit(0); });
  throws(promises);
  return 1;
}
