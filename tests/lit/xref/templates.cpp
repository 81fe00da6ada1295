// What a template's dependent names mean is known from its instantiations.
// RUN: rm -f %t.db && %cxx -std=c++20 -fxref=%t.db -c %s -o %t.o
// RUN: %python %S/Inputs/expect.py %tenon %t.db %s
// RUN: rm -f %t.db && %cxx-win -std=c++20 -DNO_LIBRARY -fxref=%t.db -c %s -o %t.o
// RUN: %tenon xref --db %t.db callers Cat::speak | grep 'in talk()'
// clang-format off
#ifndef NO_LIBRARY
#include <algorithm>
#endif

struct Cat { void speak(); using Food = int; };
struct Dog { void speak(); };
struct Fish { void speak(); };                        // unreferenced
void feed(Cat);
void feed(Dog);
void feed(Fish);

template <class T> void talk(T pet) {                 // defs talk, defs pet
  pet.speak();                                        // callers Cat::speak, callers Dog::speak, refs pet
  feed(pet);                                          // callers templates.cpp:14:6, refs pet
}
void feedFish() { feed(Fish()); }                     // callers templates.cpp:16:6, unreferenced
template <class T> typename T::Food meal() { return {}; } // refs Cat::Food

template <class Item> struct Box {                    // defs Box
  Item item;                                          // defs Box<int>::item, refs Item
  Item get() const;                                   // decls Box::get, refs Item
  void undefined();                                   // defs Box::undefined
  void unused() {}                                    // unreferenced
  enum Side { Left };                                 // unreferenced
  operator bool() const { return true; }              // defs Box::operator bool
  bool operator<(const Box &) const;                  // defs Box::operator <
};
template <class U> U Box<U>::get() const { return item; } // defs Box::get, refs Box::item
template <> struct Box<void> {};                      // defs Box

struct Base { virtual void run(); };
template <class B> struct Mixin : B {                 // derived Base
  void run() override {}                              // overrides Base::run
};
template <class T> struct Crate : Box<T> {};          // derived Box
using Alias = Base;
struct Aliased : Alias {};                            // derived Base
template <class T> concept Small = sizeof(T) < 8;     // defs Small
template <Small T> constexpr T zero = 0;              // refs Small

namespace outer { inline namespace v1 { namespace {
enum Colour { Red };                                  // defs outer::Red, defs outer::Colour::Red
} } }

// Only the language or a library names these.
struct Range { int *begin(); int *end(); };
struct Key { int value; };
bool operator<(Key a, Key b) { return a.value < b.value; }
struct Guard { ~Guard(); };

int main() {
  talk(Cat());                                        // callers talk
  talk(Dog());                                        // callers talk
  Box<int> box;
  box.item = meal<Cat>();                             // refs Box::item
  box.undefined();                                    // callers Box::undefined
  Mixin<Base> mixin;
  static_cast<Base &>(mixin).run();                   // callers Base::run
  Crate<char>();
  Aliased();
  Guard guard;
  auto generic = [](auto &&animal) { animal.speak(); }; // callers Dog::speak
  generic(Dog());
  for (int each : Range())
    box.item += each;                                 // refs Box::item, refs each
  Key keys[2];
#ifndef NO_LIBRARY
  std::sort(keys, keys + 2);                          // callers std::sort
#endif
  auto [value] = keys[0];
  if (box < box)                                      // callers Box::operator<
    return Box<int>::Left + value;                    // refs Box::Left
  return box ? box.get() : zero<int> + outer::Colour::Red; // callers Box<T>::get, refs zero, callers operator bool
}
