// ICU's MSVC-built DLLs: subclassing, callbacks, RTTI and objects returned by value.
// REQUIRES: conda-forge
// RUN: export WINEPATH=%msvc-built/bin
// RUN: %check-windows -std=c++20 -isystem %msvc-built/include -L%msvc-built/lib -licuuc -licuin %s
#include "check.h"

#include <typeinfo>
#include <unicode/decimfmt.h>
#include <unicode/gregocal.h>
#include <unicode/schriter.h>
#include <unicode/translit.h>
#include <unicode/uniset.h>

using namespace icu;
// UnicodeString(u"...") does not link: it passes a libc++ string_view to the DLL.
UnicodeString str(const char16_t *p) {
  return UnicodeString(p, -1);
}

struct Sink : ByteSink {
  int n = 0;
  void Append(const char *, int32_t len) override { n += len; }
};
struct Shift : Transliterator {
  Shift() : Transliterator("Any-Shift", nullptr) {}
  UClassID getDynamicClassID() const override {
    static char id;
    return &id;
  }
  void handleTransliterate(Replaceable &t, UTransPosition &p, UBool) const override {
    for (; p.start < p.limit; ++p.start)
      t.handleReplaceBetween(p.start, p.start + 1, UnicodeString(char16_t(t.charAt(p.start) + 1)));
  }
};

int main() {
  UErrorCode e = U_ZERO_ERROR;
  UnicodeString s = str(u"HAL");
  Shift().transliterate(s);
  CHECK(s == str(u"IBM"));
  Sink k;
  str(u"\u00e9a").toUTF8(k);
  CHECK(k.n == 3);
  NumberFormat *f = NumberFormat::createInstance(Locale::getGermany(), e);
  CHECK(U_SUCCESS(e));
  CHECK(dynamic_cast<DecimalFormat *>(f) && typeid(*f) == typeid(DecimalFormat));
  UnicodeString o;
  CHECK(f->format(1234.5, o) == str(u"1.234,5"));
  delete f; // overloaded virtuals
  UnicodeSet *set = new UnicodeSet(u'a', u'z');
  UnicodeMatcher *volatile m = set; // second base
  CHECK((void *)m != set && dynamic_cast<UnicodeSet *>(m) == set && m->matchesIndexValue('q'));
  CHECK(!dynamic_cast<Calendar *>(m));
  delete set;
}
