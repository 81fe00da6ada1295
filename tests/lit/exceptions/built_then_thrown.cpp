// An object that has been built is destroyed if a destructor throws before anything else owns it.
// RUN: %check %s -std=c++20
// RUN: %check %s -std=c++14 -O0
#include "check.h"

#include <string.h>

static char trail[32];
static int used;
static bool left(const char *expected) {
  trail[used] = 0;
  used = 0;
  return strcmp(trail, expected) == 0 || (printf("destroyed: %s\n", trail), false);
}

struct Bomb {
  bool isArmed = true;
  char give(char name) const { return name; }
  ~Bomb() noexcept(false) {
    if (isArmed)
      throw 1;
  }
};

struct Note {
  Note(char name) : name(name) {}
  Note(const Note &other) : name(other.name) {}
  ~Note() { trail[used++] = name; }
  char name;
};

template <typename Action> static bool fails(Action action) {
  try {
    action();
  } catch (int) {
    return true;
  }
  return false;
}

static Note caughtInside() {
  try {
    Note before('p');
    Bomb bomb;
    Note after('q');
    return Note('r');
  } catch (int) {
  }
  return Note('s');
}

static Note fromLocal(bool isArmed) {
  Note before('p');
  Bomb bomb{isArmed};
  return Note('r');
}

static Note fromTemporary() {
  return Note((Note('t'), Bomb().give('r')));
}

static Note namedAfterBomb() {
  Bomb bomb;
  Note result('r');
  return result;
}

static Note namedBeforeBomb() {
  Note result('r');
  Note other('q');
  Bomb bomb;
  return result;
}

/// The first return fails, so the variable ends with its scope after all.
static Note namedThenAbandoned() {
  {
    Note result('r');
    try {
      Bomb bomb;
      return result;
    } catch (int) {
    }
  }
  return Note('s');
}

/// A jump that is no return has no result to destroy.
static Note brokenOutOf(int turns) {
  for (;;) {
    Bomb bomb;
    if (turns == 0)
      return Note('r');
    break;
  }
  return Note('s');
}

static Note fromHandler() {
  try {
    throw Bomb{false};
  } catch (Bomb &bomb) {
    bomb.isArmed = true;
    return Note('r');
  }
}

struct Member {
  Note first = 'f', second;
  Member() : second(Bomb().give('m')) {}
};

struct Defaulted {
  Note member = Bomb().give('d');
  Defaulted() {}
};

struct Shared {
  Note part = 'v';
};
struct Base : Note, virtual Shared {
  Base(char name) : Note(name) {}
};
struct Derived : Base {
  Derived() : Base(Bomb().give('b')) {}
  Derived(char name) : Base(name) {}
  Derived(int) : Derived(Bomb().give('c')) {}
};

static int elements;
struct Element : Note {
  Element(const Bomb & = Bomb{elements == 1}) : Note('0' + elements++) {}
};

static void withStatic() {
  static Note once = Bomb().give('o');
}

int main() {
  caughtInside();
  CHECK(left("qrps"));
  CHECK(fails([] { fromLocal(true); }) && left("rp"));
  fromLocal(false);
  CHECK(left("pr"));
  CHECK(fails(fromTemporary) && left("rt"));
  CHECK(fails(namedAfterBomb) && left("r"));
  CHECK(fails(namedBeforeBomb) && left("qr"));
  namedThenAbandoned();
  CHECK(left("rs"));
  CHECK(fails([] { brokenOutOf(0); }) && left("r"));
  CHECK(fails([] { brokenOutOf(1); }) && left(""));
#ifndef _WIN32 // Microsoft's runtime ends the program if an exception's own destructor throws.
  CHECK(fails(fromHandler) && left("r"));
#endif

  CHECK(fails([] { Note variable((Note('t'), Bomb().give('a'))); }) && left("at"));
  CHECK(fails([] { Note array[] = {'a', Bomb().give('b')}; }) && left("ba"));
  CHECK(fails([] {
          Note value = ({
            Bomb bomb;
            Note('e');
          });
        }) &&
        left("e"));
  CHECK(fails([] { Member(); }) && left("mf"));
  CHECK(fails([] { Defaulted(); }) && left("d"));
  CHECK(fails([] { Derived(); }) && left("bv"));
  CHECK(fails([] { Derived(1); }) && left("cv"));
  CHECK(fails([] { Element array[3]; }) && left("10"));
  CHECK(fails(withStatic) && left("o"));
}
